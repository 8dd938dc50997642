//! What every picture shares. It is shown as an image, which inherits no colours, so by default it
//! paints no background and uses a grey that reads on any.

use crate::{
    analysis::graph::Layout,
    page::{
        columns::width,
        look::GREY,
        render::{Renderer, escape_html, html::hex},
    },
};

/// Past this, no screen could show the picture.
pub(super) const MOST_NODES: usize = 5000;

/// Monospaced fonts are at most 0.61 of their size wide.
pub(super) const CHARACTER: f32 = 7.3;
pub(super) const LABEL_CHARACTER: f32 = 6.7;
pub(super) const LINE: f32 = 16.0;
pub(super) const PADDING: f32 = 8.0;

pub(crate) struct Svg {
    pub markup: String,
    pub width: usize,
}

pub(super) fn title_height(title: Option<&str>) -> f32 {
    if title.is_some() { LINE + PADDING } else { 0.0 }
}

impl Svg {
    pub(super) fn open(renderer: &Renderer, layout: &Layout, title: Option<&str>) -> Self {
        let canvas = renderer.painter().map(|painter| painter.theme.canvas()).unwrap_or_default();
        let width = layout
            .width
            .max(title.map_or(0.0, |title| width(title) as f32 * CHARACTER + 24.0))
            .ceil();
        let (height, ink) = (layout.height, hex(canvas.get_fg_color().unwrap_or(GREY.into())));
        let mut markup = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}""#
        );
        markup += &format!(
            r#" font-family="Menlo,Consolas,'DejaVu Sans Mono',monospace" font-size="12" fill="{ink}">"#
        );
        markup.extend(
            canvas.get_bg_color().map(|color| {
                format!(r#"<rect width="100%" height="100%" fill="{}"/>"#, hex(color))
            }),
        );
        markup.extend(title.map(|title| {
            format!(r#"<text x="12" y="22" font-weight="bold">{}</text>"#, escape_html(title))
        }));
        Self { markup, width: width as usize }
    }

    pub(super) fn close(mut self) -> Self {
        // XML has no way to write these two. A search for their first byte is much the faster.
        if self.markup.as_bytes().contains(&0xef) {
            self.markup = self.markup.replace(['\u{fffe}', '\u{ffff}'], "�");
        }
        self.markup += "\n</svg>\n";
        self
    }
}
