//! The picture. It is shown as an image, which inherits no colours, so by default it paints no
//! background and uses a grey that reads on any.

use std::{fmt::Write, ops::Range};

use anstyle::RgbColor;
use foldhash::{HashMap, HashSet};

use super::{
    Edge, Graph,
    layers::Layers,
    layout::{Layout, Rect},
};
use crate::{
    Error,
    render::{Renderer, escape_html, html::hex},
    sheet::{GREY, ORANGE, Pen, width},
};

/// Past these, no screen could show the picture, and laying it out would take seconds.
const MOST_BLOCKS: usize = 5000;
const MOST_STEPS: usize = 2_000_000;

/// Monospaced fonts are at most 0.61 of their size wide.
const CHARACTER: f32 = 7.3;
const LABEL_CHARACTER: f32 = 6.7;
const LINE: f32 = 16.0;
const PADDING: f32 = 8.0;
const LABEL_ROW: f32 = 17.0;
const ARROW: f32 = 7.0;
/// The room beside a block for its edge to itself.
const SELF_LOOP: f32 = 24.0;

/// A longer line is wrapped, and what follows is indented this much further.
const COLUMNS: usize = 76;
const HANGING: usize = 6;

pub(crate) struct Picture {
    pub markup: String,
    pub width: usize,
}

/// Where an edge meets a block.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Port {
    node: usize,
    /// The node or lane that the edge goes on to.
    towards: usize,
    is_back: bool,
}

struct Drawing<'a> {
    edges: Vec<Edge>,
    layers: Layers,
    layout: Layout,
    /// The boxes, without the room for self-loops.
    boxes: Vec<Rect>,
    ports: HashMap<Port, f32>,
    grey: &'a str,
}

impl Graph<'_> {
    pub fn to_svg(&self, renderer: Renderer, title: Option<&str>) -> Result<Picture, Error> {
        let edges = merged(&self.edges);
        let layers = (self.nodes.len() <= MOST_BLOCKS)
            .then(|| Layers::new(self.nodes.len(), &edges, MOST_STEPS))
            .flatten();
        let too_large = || {
            Error::Unsuitable(format!(
                "this graph, of {} blocks, is too large to draw; it can be written as DOT",
                self.nodes.len()
            ))
        };
        let layers = layers.ok_or_else(too_large)?;

        let canvas = renderer.painter().map(|painter| painter.theme.canvas()).unwrap_or_default();
        let mut pen = Pen::new(renderer);
        let mut lines: Vec<_> = self.nodes.iter().map(|node| node.lines.clone()).collect();
        pen.highlight(self.language, &mut lines.iter_mut().flatten().collect::<Vec<_>>());
        let wrap = |(index, line): (usize, &crate::sheet::Line)| {
            line.wrap(COLUMNS).into_iter().map(move |part| (index, part))
        };
        let rows: Vec<Vec<(usize, Range<usize>)>> =
            lines.iter().map(|lines| lines.iter().enumerate().flat_map(wrap).collect()).collect();

        let mut sizes = Vec::new();
        let mut loop_rooms = vec![0.0; self.nodes.len()];
        for (node, rows) in rows.iter().enumerate() {
            let columns = rows.iter().map(|(index, part)| {
                width(&lines[node][*index].text[part.clone()])
                    + if part.start > 0 { HANGING } else { 0 }
            });
            let leaving = &edges[edges.partition_point(|edge| edge.from < node)
                ..edges.partition_point(|edge| edge.from <= node)];
            let label_width = |edge: &Edge| width(&edge.label) as f32 * LABEL_CHARACTER;
            let labels =
                leaving.iter().filter(|edge| !edge.is_back).map(label_width).fold(0.0, f32::max);
            let ports = layers.below[node].len() as f32 * (labels + 12.0);
            let text = columns.max().unwrap_or(0) as f32 * CHARACTER + 2.0 * PADDING;
            loop_rooms[node] = leaving
                .iter()
                .find(|edge| edge.to == node)
                .map_or(0.0, |edge| SELF_LOOP + 4.0 + label_width(edge));
            let height = rows.len() as f32 * LINE
                + PADDING
                + 4.0
                + if labels > 0.0 { LABEL_ROW } else { 0.0 };
            sizes.push((
                text.max(ports).max(layers.above[node].len() as f32 * 10.0).ceil()
                    + loop_rooms[node],
                height,
            ));
        }
        let layout =
            Layout::new(&layers, &sizes, if title.is_some() { LINE + PADDING } else { 0.0 });
        let boxes = layout
            .rects
            .iter()
            .zip(&loop_rooms)
            .map(|(rect, room)| Rect { width: rect.width - room, ..*rect })
            .collect();
        let grey = hex(GREY.into());
        let mut drawing =
            Drawing { edges, layers, layout, boxes, ports: HashMap::default(), grey: &grey };
        drawing.place_ports();

        let total_width = drawing
            .layout
            .width
            .max(title.map_or(0.0, |title| width(title) as f32 * CHARACTER + 24.0))
            .ceil();
        let (height, ink) =
            (drawing.layout.height, canvas.get_fg_color().map_or(grey.clone(), hex));
        let mut svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{total_width}" height="{height}" viewBox="0 0 {total_width} {height}" font-family="Menlo,Consolas,'DejaVu Sans Mono',monospace" font-size="12" fill="{ink}">"#
        );
        svg.extend(
            canvas.get_bg_color().map(|color| {
                format!(r#"<rect width="100%" height="100%" fill="{}"/>"#, hex(color))
            }),
        );
        svg.extend(title.map(|title| {
            format!(r#"<text x="12" y="22" font-weight="bold">{}</text>"#, escape_html(title))
        }));
        for (node, rect) in drawing.boxes.iter().enumerate() {
            let Rect { x, y, width, height } = *rect;
            _ = write!(
                svg,
                "\n<g class=\"block\"><rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"5\" fill=\"{grey}\" fill-opacity=\".05\" stroke=\"{grey}\"/>"
            );
            _ = write!(
                svg,
                r#"<path d="M{x} {}h{width}" stroke="{grey}" stroke-opacity=".35"/>"#,
                y + rows[node].iter().filter(|row| row.0 == 0).count() as f32 * LINE + 4.0
            );
            for (row, (index, part)) in rows[node].iter().enumerate() {
                let x = x
                    + PADDING
                    + if part.start > 0 { (HANGING as f32 * CHARACTER).round() } else { 0.0 };
                _ = write!(
                    svg,
                    r#"<text x="{x}" y="{}" xml:space="preserve">"#,
                    y + (row + 1) as f32 * LINE + if *index > 0 { 3.0 } else { -2.0 }
                );
                pen.line(&mut svg, &lines[node][*index], part.clone());
                svg += "</text>";
            }
            svg += "</g>";
        }
        drawing.draw_edges(&mut svg);
        // XML has no way to write these two.
        Ok(Picture {
            markup: svg.replace(['\u{fffe}', '\u{ffff}'], "�") + "\n</svg>\n",
            width: total_width as usize,
        })
    }
}

/// One edge for each pair of blocks, as for the cases of a switch that share a target.
fn merged(edges: &[Edge]) -> Vec<Edge> {
    const LONGEST_LABEL: usize = 16;
    let (mut merged, mut index) = (Vec::<Edge>::new(), HashMap::default());
    for edge in edges {
        let at = *index.entry((edge.from, edge.to)).or_insert(merged.len());
        match merged.get_mut(at) {
            None => merged.push(edge.clone()),
            Some(first) if first.label.ends_with('…') || edge.label.is_empty() => {}
            Some(first) if first.label.len() + edge.label.len() > LONGEST_LABEL => {
                first.label += ",…"
            }
            Some(first) => first.label += &format!(",{}", edge.label),
        }
    }
    merged
}

impl Drawing<'_> {
    /// Spreads the edges over the top and the bottom of each block, in the order that keeps them apart.
    fn place_ports(&mut self) {
        let mut sides = HashMap::<_, Vec<Port>>::default();
        for (edge, route) in
            self.edges.iter().zip(&self.layers.routes).filter(|(edge, _)| edge.from != edge.to)
        {
            for (node, towards) in [(edge.from, route[1]), (edge.to, route[route.len() - 2])] {
                let is_top = self.layers.row_of[towards] < self.layers.row_of[node];
                sides.entry((node, is_top)).or_default().push(Port {
                    node,
                    towards,
                    is_back: edge.is_back,
                });
            }
        }
        for ((node, _), mut ports) in sides {
            let key = |port: &Port| (self.layout.rects[port.towards].centre() as i64, port.is_back);
            ports.sort_by_key(key);
            ports.dedup();
            let (rect, count) = (self.boxes[node], ports.len() as f32);
            let places =
                (0..).map(|index| (rect.x + rect.width * (index as f32 + 0.5) / count).round());
            self.ports.extend(ports.into_iter().zip(places));
        }
    }

    fn draw_edges(&self, svg: &mut String) {
        // Where edges have joined, the way on is drawn once.
        let mut drawn = HashSet::default();
        for (edge, route) in self.edges.iter().zip(&self.layers.routes) {
            let (color, dashes) = match &*edge.label {
                _ if edge.is_back => (hex(ORANGE.into()), ""),
                "true" | "success" => (hex(RgbColor(0x00, 0x91, 0x48).into()), ""),
                "false" | "failure" => (hex(RgbColor(0xe1, 0x45, 0x45).into()), ""),
                "unwind" | "error" => (self.grey.into(), r#" stroke-dasharray="5 3""#),
                _ => (self.grey.into(), ""),
            };
            let (path, tip, (x, y, anchor)) = if edge.from == edge.to {
                self.self_loop(edge)
            } else {
                self.path(edge, route, &mut drawn)
            };
            let (class, thickness) = if edge.is_back { ("back edge", 2.4) } else { ("edge", 1.2) };
            _ = write!(
                svg,
                "\n<g class=\"{class}\" fill=\"{color}\"><path d=\"{path}\" fill=\"none\" stroke=\"{color}\" stroke-width=\"{thickness}\"{dashes}/>"
            );
            svg.extend(tip.map(|tip| format!(r#"<path d="{tip}"/>"#)));
            if !edge.label.is_empty() {
                _ = write!(
                    svg,
                    r#"<text x="{x}" y="{y}" font-size="11" text-anchor="{anchor}">{}</text>"#,
                    escape_html(&edge.label)
                );
            }
            *svg += "</g>";
        }
    }

    /// The line, its arrowhead, and the place of its label.
    fn self_loop(&self, edge: &Edge) -> (String, Option<String>, (f32, f32, &'static str)) {
        let rect = self.boxes[edge.from];
        let (x, top, bottom) = (rect.x + rect.width, rect.y + 10.0, rect.bottom() - 8.0);
        let (out, radius) = (SELF_LOOP - 8.0, 6.0);
        let path = format!(
            "M{x} {bottom}h{}q{radius} 0 {radius} -{radius}V{}q0 -{radius} -{radius} -{radius}H{}",
            out - radius,
            top + radius,
            x + ARROW
        );
        (
            path,
            Some(format!("M{x} {top}l{ARROW} -4.5v9z")),
            (x + SELF_LOOP - 2.0, bottom - 4.0, "start"),
        )
    }

    /// The same for an edge between two blocks. It runs straight through rows and curves between
    /// them. A back edge goes upwards, from the top of one block to the bottom of the other.
    fn path(
        &self,
        edge: &Edge,
        route: &[usize],
        drawn: &mut HashSet<usize>,
    ) -> (String, Option<String>, (f32, f32, &'static str)) {
        let port = |node, towards| self.ports[&Port { node, towards, is_back: edge.is_back }];
        let along = |(top, bottom)| if edge.is_back { (bottom, top) } else { (top, bottom) };
        let row = |item: usize| along(self.layout.rows[self.layers.row_of[item]]);
        let extent = |node: usize| along((self.boxes[node].y, self.boxes[node].bottom()));
        let arrow = if edge.is_back { -ARROW } else { ARROW };

        let (mut x, start) = (port(edge.from, route[1]), extent(edge.from).1);
        let label =
            if edge.is_back { (x + 6.0, start - 5.0, "start") } else { (x, start - 5.0, "middle") };
        let mut path = format!("M{x} {start}");
        for step in route.windows(2) {
            let is_last = step[1] == edge.to;
            let next = if is_last { port(edge.to, step[0]) } else { self.layout.rects[step[1]].x };
            let (from, to) = (row(step[0]).1, row(step[1]).0 - if is_last { arrow } else { 0.0 });
            if next != x {
                _ = write!(
                    path,
                    "V{from}C{x} {middle} {next} {middle} {next} {to}",
                    middle = from.midpoint(to).round()
                );
            }
            x = next;
            if !is_last && !drawn.insert(step[1]) {
                return (format!("{path}V{to}"), None, label);
            }
        }
        let end = extent(edge.to).0;
        (format!("{path}V{}", end - arrow), Some(format!("M{x} {end}l-4.5 {}h9z", -arrow)), label)
    }
}
