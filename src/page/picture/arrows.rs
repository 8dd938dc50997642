//! The edges of the picture. They run straight through rows and curve between them.

use std::fmt::Write;

use anstyle::RgbColor;

use crate::{
    analysis::graph::{Layers, Layout, Link, Rect, Style, pair_key},
    base::text::Table,
    page::{
        look::{GREEN_INK, GREY, ORANGE, RED_INK},
        render::{escape_html, html::hex},
    },
};

const HEAD: f32 = 7.0;
/// The room beside a block for its edge to itself.
pub(super) const SELF_LOOP: f32 = 24.0;

pub(super) struct Arrows<'a> {
    edges: &'a [Link],
    layers: &'a Layers,
    layout: &'a Layout,
    /// The blocks, without the room for self-loops.
    boxes: &'a [Rect],
    /// How far across each port is.
    ports: Table,
}

/// Where an edge meets the block `node`, on its way `towards` a node, a lane or a track.
fn port(node: usize, towards: usize, edge: &Link) -> u64 {
    pair_key(node, towards * 4 + usize::from(edge.is_back) * 2 + usize::from(node == edge.to))
}

/// The paths of one edge.
#[derive(Default)]
struct Arrow {
    line: String,
    /// The way on from where others have joined it, if it is the first of them.
    joint_line: String,
    head: String,
    /// The attributes that place its label.
    label: String,
}

impl<'a> Arrows<'a> {
    pub fn new(
        edges: &'a [Link],
        layers: &'a Layers,
        layout: &'a Layout,
        boxes: &'a [Rect],
    ) -> Self {
        let mut arrows = Self { edges, layers, layout, boxes, ports: Table::default() };
        arrows.place_ports();
        arrows
    }

    pub fn draw(&self, svg: &mut String) {
        let mut drawn = vec![false; self.layout.rects.len()];
        for (edge, route) in self.edges.iter().zip(&self.layers.routes) {
            let (color, style) = match &*edge.label {
                _ if edge.is_back => (ORANGE, r#" stroke-width="2.4""#),
                "true" | "success" => (GREEN_INK, ""),
                "false" | "failure" => (RED_INK, ""),
                "unwind" | "error" | "if it returns" => (GREY, r#" stroke-dasharray="5 3""#),
                _ => (GREY, ""),
            };
            let Arrow { line, joint_line, head, label } = if edge.from == edge.to {
                self.self_loop(edge)
            } else {
                self.between(edge, route, &mut drawn)
            };
            let [color, grey] = [color, GREY].map(|color: RgbColor| hex(color.into()));
            let class = if edge.is_back { "back edge" } else { "edge" };
            // The script finds an edge's ends by these classes.
            let Link { from, to, .. } = edge;
            _ = write!(svg, "\n<g class=\"{class} E{from} E{to}\" stroke-width=\"1.2\">");
            _ = write!(svg, r#"<path d="{line}" fill="none" stroke="{color}"{style}/>"#);
            if !joint_line.is_empty() {
                _ = write!(svg, r#"<path d="{joint_line}" fill="none" stroke="{grey}"/>"#);
            }
            if !head.is_empty() {
                _ = write!(
                    svg,
                    r#"<path d="{head}" fill="{}"/>"#,
                    if joint_line.is_empty() { &color } else { &grey }
                );
            }
            if !edge.label.is_empty() {
                _ = write!(
                    svg,
                    r#"<text {label} font-size="11" fill="{color}">{}</text>"#,
                    escape_html(&edge.label)
                );
            }
            *svg += "</g>";
        }
    }

    /// Spreads the edges over the top and the bottom of each block, in the order that keeps them apart.
    fn place_ports(&mut self) {
        // For the bottom and the top of each block: how far across each edge goes on to, and its port.
        let mut sides = vec![Vec::<(u64, u64)>::new(); self.boxes.len() * 2];
        for (edge, route) in
            self.edges.iter().zip(&self.layers.routes).filter(|(edge, _)| edge.from != edge.to)
        {
            for (node, towards) in [(edge.from, route[1]), (edge.to, route[route.len() - 2])] {
                let across =
                    self.layout.rects[towards].centre() as u64 * 2 + u64::from(edge.is_back);
                sides[node * 2 + usize::from((node == edge.to) != edge.is_back)]
                    .push((across, port(node, towards, edge)));
            }
        }
        for (side, mut ports) in sides.into_iter().enumerate() {
            ports.sort_unstable();
            ports.dedup();
            let (rect, count) = (self.boxes[side / 2], ports.len() as f32);
            // The uses of one value fan out from one point, which has its type.
            let is_fan = self.layers.style == Style::Dataflow && side % 2 == 0;
            for (index, (across, port)) in ports.into_iter().enumerate() {
                let share = if is_fan && across % 2 == 0 {
                    0.5
                } else {
                    (index as f32 + if is_fan { 0.2 } else { 0.5 }) / count
                };
                self.ports.insert(port, (rect.x + rect.width * share).round() as u32);
            }
        }
    }

    fn self_loop(&self, edge: &Link) -> Arrow {
        let rect = self.boxes[edge.from];
        let (x, top, bottom) = (rect.x + rect.width, rect.y + 10.0, rect.bottom() - 8.0);
        Arrow {
            line: format!("M{x} {bottom}h10q6 0 6 -6V{}q0 -6 -6 -6H{}", top + 6.0, x + HEAD),
            head: format!("M{x} {top}l{HEAD} -4.5v9z"),
            label: format!(r#"x="{}" y="{}""#, x + SELF_LOOP - 2.0, bottom - 4.0),
            ..Arrow::default()
        }
    }

    /// A back edge goes upwards, from the top of one block to the bottom of the other. An edge
    /// stops at a lane that is `drawn` already.
    fn between(&self, edge: &Link, route: &[usize], drawn: &mut [bool]) -> Arrow {
        let port = |node, towards| self.ports[&port(node, towards, edge)] as f32;
        let along = |(top, bottom)| if edge.is_back { (bottom, top) } else { (top, bottom) };
        let row = |item: usize| along(self.layout.rows[self.layers.row_of[item]]);
        let extent = |node: usize| along((self.boxes[node].y, self.boxes[node].bottom()));
        let head = if edge.is_back { -HEAD } else { HEAD };
        let head_at = |x, y| format!("M{x} {y}l-4.5 {}h9z", -head);

        let (mut x, start) = (port(edge.from, route[1]), extent(edge.from).1);
        if self.layers.is_track(route[1]) {
            // It crosses to its track and back between rows. Its label is at the end, which no other shares.
            let (track, next, end) =
                (self.layout.rects[route[1]].x, port(edge.to, route[1]), extent(edge.to).0);
            let (out, back) = (row(edge.from).1 + head, row(edge.to).0 - 2.0 * head);
            return Arrow {
                line: format!("M{x} {start}V{out}H{track}V{back}H{next}V{}", end - head),
                head: head_at(next, end),
                label: format!(r#"x="{}" y="{}""#, next + 8.0, back - 3.0),
                ..Arrow::default()
            };
        }
        let label = match edge.is_back {
            true => format!(r#"x="{}" y="{}""#, x + 6.0, start - 5.0),
            false => format!(r#"x="{x}" y="{}" text-anchor="middle""#, start - 5.0),
        };
        let mut arrow = Arrow { line: format!("M{x} {start}"), label, ..Arrow::default() };
        for step in route.windows(2) {
            let path =
                if arrow.joint_line.is_empty() { &mut arrow.line } else { &mut arrow.joint_line };
            let is_last = step[1] == edge.to;
            let next = if is_last { port(edge.to, step[0]) } else { self.layout.rects[step[1]].x };
            let (from, to) = (row(step[0]).1, row(step[1]).0 - if is_last { head } else { 0.0 });
            if next != x {
                let middle = from.midpoint(to).round();
                _ = write!(path, "V{from}C{x} {middle} {next} {middle} {next} {to}");
            }
            x = next;
            if is_last {
                let end = extent(edge.to).0;
                _ = write!(path, "V{}", end - head);
                arrow.head = head_at(x, end);
            } else if self.layers.style == Style::Dataflow {
                continue;
            } else if std::mem::replace(&mut drawn[step[1]], true) {
                _ = write!(path, "V{to}");
                break;
            } else if !edge.is_back
                && self.layers.above[step[1]].len() > 1
                && arrow.joint_line.is_empty()
            {
                _ = write!(arrow.line, "V{to}");
                arrow.joint_line = format!("M{x} {to}");
            }
        }
        arrow
    }
}
