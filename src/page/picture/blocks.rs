//! The picture of a control-flow graph.

use std::{fmt::Write, ops::Range};

use super::{
    Picture,
    arrows::{Arrows, SELF_LOOP},
    svg::{CHARACTER, LABEL_CHARACTER, LINE, MOST_NODES, PADDING, Svg, title_height},
};
use crate::{
    analysis::graph::{Layers, Layout, Link, Loops, Rect, Style},
    base::Error,
    model::Look,
    page::{
        Row, Table,
        columns::width,
        look::{GREEN_INK, GREY, ORANGE},
        render::html::hex,
        sheet::Pen,
    },
};

const LABEL_ROW: f32 = 17.0;

/// A longer line is wrapped, and what follows is indented this much further.
const COLUMNS: usize = 76;
const HANGING: usize = 6;

/// A block's text, as it is laid out.
struct Block<'a> {
    lines: &'a [Row<'a>],
    table: Table<'a>,
    /// The index of a line and a part of it, for each row.
    rows: Vec<(usize, Range<usize>)>,
    width: f32,
    height: f32,
    loop_room: f32,
}

impl Picture<'_> {
    pub(super) fn svg(&self, pen: &mut Pen, title: Option<&str>) -> Result<Svg, Error> {
        if self.blocks.len() > MOST_NODES {
            return Err(Error::GraphTooLarge(self.blocks.len()));
        }
        let edges = self.graph.merged_links();
        let layers = Layers::new(&self.graph.order, &edges, Style::Control);
        let loops = Loops::find(&self.graph.order, &edges);
        let mut lines = self.rows_of_blocks(true);
        pen.highlight(
            self.table.language,
            &mut lines.iter_mut().flatten().map(|row| &mut row.line).collect::<Vec<_>>(),
        );

        let blocks: Vec<_> = lines
            .iter()
            .enumerate()
            .map(|(node, lines)| {
                Block::new(node, lines, self.table, &edges, &layers, loops.is_header(node))
            })
            .collect();
        let sizes: Vec<_> =
            blocks.iter().map(|block| (block.width + block.loop_room, block.height)).collect();
        let layout = Layout::new(&layers, &sizes, title_height(title));
        let boxes: Vec<_> = layout
            .rects
            .iter()
            .zip(&blocks)
            .map(|(rect, block)| Rect { width: block.width, ..*rect })
            .collect();

        let mut svg = Svg::open(&pen.renderer, &layout, title);
        for (node, (block, rect)) in blocks.iter().zip(&boxes).enumerate() {
            let is_changed = self.changed.get(node) == Some(&true);
            _ = write!(
                svg.markup,
                "\n<g class=\"block{} N{node}\">",
                if is_changed { " changed" } else { "" }
            );
            outline(&mut svg.markup, *rect, loops.depths[node], loops.is_header(node), is_changed);
            block.draw(&mut svg.markup, *rect, pen);
            svg.markup += "</g>";
        }
        Arrows::new(&edges, &layers, &layout, &boxes).draw(&mut svg.markup);
        Ok(svg.close())
    }
}

impl<'a> Block<'a> {
    /// Makes it large enough for its text, and for the edges that meet it.
    fn new(
        node: usize,
        lines: &'a [Row],
        table: Table<'a>,
        edges: &[Link],
        layers: &Layers,
        is_header: bool,
    ) -> Self {
        let wrap = |(index, line): (usize, &Row)| {
            line.line.wrap(COLUMNS).into_iter().map(move |part| (index, part))
        };
        let rows: Vec<_> = lines.iter().enumerate().flat_map(wrap).collect();
        let columns = rows.iter().map(|(index, part)| {
            // A loop's header says so beside its label.
            let badge = if *index == 0 && is_header { 8 } else { 0 };
            width(&lines[*index].line.text[part.clone()]) + hanging(part) + badge
        });
        let text = (columns.max().unwrap_or(0) + table.gutter(&Row::default()).len()) as f32
            * CHARACTER
            + 2.0 * PADDING;

        let leaving = &edges[edges.partition_point(|edge| edge.from < node)
            ..edges.partition_point(|edge| edge.from <= node)];
        let label_width = |edge: &Link| width(&edge.label) as f32 * LABEL_CHARACTER;
        let label =
            leaving.iter().filter(|edge| !edge.is_back).map(label_width).fold(0.0, f32::max);
        let [below, above] =
            [&layers.below, &layers.above].map(|neighbours| neighbours[node].len() as f32);
        Self {
            width: text.max(below * (label + 12.0)).max(above * 10.0).ceil(),
            height: rows.len() as f32 * LINE
                + PADDING
                + 4.0
                + if label > 0.0 { LABEL_ROW } else { 0.0 },
            loop_room: leaving
                .iter()
                .find(|edge| edge.to == node)
                .map_or(0.0, |edge| SELF_LOOP + 4.0 + label_width(edge)),
            lines,
            table,
            rows,
        }
    }

    fn draw(&self, svg: &mut String, Rect { x, y, width, .. }: Rect, pen: &Pen) {
        let grey = hex(GREY.into());
        let rule =
            y + self.rows.iter().filter(|(index, _)| *index == 0).count() as f32 * LINE + 4.0;
        _ = write!(svg, r#"<path d="M{x} {rule}h{width}" stroke="{grey}" stroke-opacity=".35"/>"#);
        for (row, (index, part)) in (1..).zip(&self.rows) {
            // The label is above the rule.
            let y = y + row as f32 * LINE + if *index > 0 { 3.0 } else { -2.0 };
            if let Some((color, opacity)) = self.lines[*index].look.and_then(Look::tint) {
                let (top, color) = (y - LINE + 4.0, hex(color.into()));
                _ = write!(
                    svg,
                    r#"<rect x="{x}" y="{top}" width="{width}" height="{LINE}" fill="{color}" fill-opacity="{opacity}"/>"#
                );
            }
            let x = x + PADDING + (hanging(part) as f32 * CHARACTER).round();
            _ = write!(svg, r#"<text x="{x}" y="{y}" xml:space="preserve">"#);
            let blank = Row::default();
            pen.words(
                svg,
                &self.table.gutter(if part.start == 0 { &self.lines[*index] } else { &blank }),
                Some(Look::Faint),
            );
            pen.line(svg, &self.lines[*index].line, part.clone());
            *svg += "</text>";
        }
    }
}

/// A block's box. It has a bar at its left, and a deeper tint, for each loop that it is in.
fn outline(svg: &mut String, rect: Rect, depth: usize, is_header: bool, is_changed: bool) {
    const MOST_BARS: usize = 4;
    let (Rect { x, y, width, height }, bars) = (rect, depth.min(MOST_BARS));
    let [grey, orange, green] = [GREY, ORANGE, GREEN_INK].map(|color| hex(color.into()));
    let (fill, opacity) = if depth > 0 { (&orange, 2 + 3 * bars) } else { (&grey, 5) };
    let (stroke, thickness) =
        if is_changed { (&green, r#" stroke-width="3""#) } else { (&grey, "") };
    _ = write!(
        svg,
        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="5" fill="{fill}" fill-opacity=".{opacity:02}" stroke="{stroke}"{thickness}/>"#
    );
    if depth > 0 {
        let bar = |index| format!("M{} {}v{}", x - 3.0 * index as f32, y + 4.0, height - 8.0);
        let path: String = (1..=bars).map(bar).collect();
        _ = write!(
            svg,
            r#"<path class="depth-{depth}" d="{path}" stroke="{orange}" stroke-width="1.6"/>"#
        );
    }
    if is_header {
        _ = write!(
            svg,
            r#"<text x="{}" y="{}" font-size="10" text-anchor="end" fill="{orange}">loop{}</text>"#,
            x + width - 6.0,
            y + LINE - 3.0,
            if depth > 1 { format!(" ({depth})") } else { String::new() }
        );
    }
}

fn hanging(part: &Range<usize>) -> usize {
    if part.start > 0 { HANGING } else { 0 }
}
