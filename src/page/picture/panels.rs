//! The picture of dataflow. What is inside an operation is laid out first, as a panel of its own,
//! which is then one large node. So a cluster is always a box, and no stranger's edge crosses it.
//! A value from outside comes to the top of the box, and starts again inside under its name.

use std::fmt::Write;

use super::{
    arrows::Arrows,
    dataflow::DataflowPicture,
    svg::{CHARACTER, LABEL_CHARACTER, LINE, MOST_NODES, PADDING, Svg, title_height},
};
use crate::{
    analysis::{
        dataflow::{Dataflow, Role},
        graph::{Layers, Layout, Link, Rect, Style, pair_key, search},
    },
    base::{Error, text::Table},
    model::{Line, Look},
    page::{
        columns::width,
        look::{BLUE, GREY, PURPLE, YELLOW},
        render::html::hex,
        sheet::Pen,
    },
};

/// The room under a node for its type.
const STEM: f32 = 15.0;

/// What one holder has in it.
#[derive(Default)]
struct Contents {
    /// Each is a node, and whether it only stands for that, which is outside.
    members: Vec<(usize, bool)>,
    links: Vec<Link>,
}

struct Panel {
    shapes: Vec<Shape>,
    links: Vec<Link>,
    layers: Layers,
    layout: Layout,
}

struct Shape {
    node: usize,
    is_stand_in: bool,
    lines: Vec<Line<'static>>,
    type_line: Line<'static>,
    inside: Option<Panel>,
    width: f32,
    height: f32,
}

pub(super) fn draw(
    picture: &DataflowPicture,
    pen: &mut Pen,
    title: Option<&str>,
) -> Result<Svg, Error> {
    let flow = picture.flow;
    if flow.nodes.len() > MOST_NODES {
        return Err(Error::GraphTooLarge(flow.nodes.len()));
    }
    let panel = Panel::new(flow, &mut contents(picture), flow.nodes.len(), title_height(title));
    let mut svg = Svg::open(&pen.renderer, &panel.layout, title);
    panel.draw(&mut svg.markup, flow, pen);
    Ok(svg.close())
}

/// The contents of each node, and then of the whole.
fn contents(picture: &DataflowPicture) -> Vec<Contents> {
    let (flow, mut all, mut places) = (picture.flow, Vec::new(), vec![0; picture.flow.nodes.len()]);
    for children in picture.children() {
        for (place, child) in children.iter().enumerate() {
            places[*child] = place;
        }
        all.push(Contents {
            members: children.into_iter().map(|child| (child, false)).collect(),
            links: Vec::new(),
        });
    }
    let (mut stand_ins, mut seen) = (Table::default(), Table::default());
    for wire in &flow.wires {
        let [mut sources, mut targets] =
            [wire.from, wire.to].map(|node| flow.lineage(node).collect::<Vec<_>>());
        let mut holder = flow.nodes.len();
        while let Some(shared) = sources.pop_if(|source| Some(&*source) == targets.last()) {
            (holder, _) = (shared, targets.pop());
        }
        let Some(source) = sources.pop() else { continue };
        let mut from = places[source];
        while let Some(target) = targets.pop() {
            if seen.insert(pair_key(from, target), 0).is_none() {
                all[holder].links.push(Link {
                    from,
                    to: places[target],
                    label: String::new(),
                    is_back: false,
                });
            }
            if !targets.is_empty() {
                let members = &mut all[target].members;
                from = *stand_ins.entry(pair_key(target, wire.from)).or_insert(members.len() as u32)
                    as usize;
                members.extend((from == members.len()).then_some((wire.from, true)));
                holder = target;
            }
        }
    }
    all
}

impl Panel {
    fn new(flow: &Dataflow, contents: &mut [Contents], holder: usize, top: f32) -> Self {
        let Contents { members, mut links } = std::mem::take(&mut contents[holder]);
        let order = search(members.len(), &mut links);
        let layers = Layers::new(&order, &links, Style::Dataflow);
        let mut shapes = Vec::new();
        for (place, (node, is_stand_in)) in members.into_iter().enumerate() {
            let mut lines = flow.nodes[node].lines();
            if is_stand_in {
                lines = vec![Line::remark(flow.nodes[node].results.join(", "), Look::Faint)];
            }
            let text = lines.len() as f32 * LINE + 6.0;
            let inside = (!is_stand_in && !contents[node].members.is_empty())
                .then(|| Self::new(flow, contents, node, text - 4.0));
            let columns = lines.iter().map(|line| width(&line.text)).max().unwrap_or(0);
            let (least, height) = inside
                .as_ref()
                .map_or((0.0, text), |inside| (inside.layout.width, inside.layout.height));
            let width = (columns as f32 * CHARACTER + 2.0 * PADDING)
                .max(least)
                .max(layers.above[place].len() as f32 * 10.0)
                .ceil();
            shapes.push(Shape {
                node,
                is_stand_in,
                lines,
                type_line: flow.nodes[node].type_line(),
                inside,
                width,
                height,
            });
        }
        // A type stands to the right of the middle.
        let size = |shape: &Shape| match width(&shape.type_line.text) as f32 * LABEL_CHARACTER {
            0.0 => (shape.width, shape.height),
            label => (shape.width.max(2.0 * label - 16.0), shape.height + STEM),
        };
        let layout = Layout::new(&layers, &shapes.iter().map(size).collect::<Vec<_>>(), top);
        Self { shapes, links, layers, layout }
    }

    fn draw(&self, svg: &mut String, flow: &Dataflow, pen: &Pen) {
        let place = |(shape, room): (&Shape, &Rect)| Rect {
            x: (room.centre() - shape.width / 2.0).round(),
            y: room.y,
            width: shape.width,
            height: shape.height,
        };
        let boxes: Vec<_> = self.shapes.iter().zip(&self.layout.rects).map(place).collect();
        for (index, (shape, rect)) in self.shapes.iter().zip(&boxes).enumerate() {
            shape.draw(svg, *rect, flow, index, self.layers.above[index].is_empty(), pen);
        }
        Arrows::new(&self.links, &self.layers, &self.layout, &boxes).draw(svg);
    }
}

impl Shape {
    fn draw(
        &self,
        svg: &mut String,
        rect: Rect,
        flow: &Dataflow,
        place: usize,
        is_source: bool,
        pen: &Pen,
    ) {
        let (node, Rect { x, y, width, height }) = (&flow.nodes[self.node], rect);
        let (fill, opacity, radius) = match node.role {
            _ if self.is_stand_in => (GREY, 0.0, 11),
            _ if node.is_focus => (YELLOW, 0.22, 5),
            Role::Region => (GREY, 0.0, 8),
            _ if self.inside.is_some() => (PURPLE, 0.05, 8),
            Role::Operation if !is_source => (GREY, 0.06, 5),
            _ => (BLUE, 0.1, 11),
        };
        let stroke = match node.role {
            _ if self.is_stand_in => r#" stroke-dasharray="3 3""#,
            _ if node.is_focus => r#" stroke-width="2.4""#,
            Role::Region | Role::Variable => r#" stroke-dasharray="3 3""#,
            _ => "",
        };
        let (class, fill) =
            (if self.inside.is_some() { "cluster" } else { "node" }, hex(fill.into()));
        _ = write!(
            svg,
            "\n<g class=\"{class} N{place}\"><rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"{radius}\" fill=\"{fill}\" fill-opacity=\"{opacity}\" stroke=\"{fill}\"{stroke}/>"
        );
        let mut text = |line: &Line, x: f32, y: f32, style: &str| {
            if !line.text.is_empty() {
                _ = write!(svg, r#"<text x="{x}" y="{y}" {style}>"#);
                pen.line(svg, line, 0..line.text.len());
                *svg += "</text>";
            }
        };
        for (row, line) in (1..).zip(&self.lines) {
            text(line, rect.centre(), y + row as f32 * LINE - 1.0, r#"text-anchor="middle""#);
        }
        text(&self.type_line, rect.centre() + 5.0, rect.bottom() + STEM - 3.0, r#"font-size="11""#);
        if let Some(inside) = &self.inside {
            _ = write!(
                svg,
                r#"<g transform="translate({} {y})">"#,
                (rect.centre() - inside.layout.width / 2.0).round()
            );
            inside.draw(svg, flow, pen);
            *svg += "</g>";
        }
        *svg += "</g>";
    }
}
