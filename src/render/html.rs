//! HTML with inline styles, which are all that an untrusted notebook keeps.
//!
//! All text goes inside a `<pre>`, because MathJax rewrites `$…$` elsewhere.

use anstyle::{Color, Effects, RgbColor, Style};

use super::paint::{Painter, Tag, escape_html};
use crate::{Theme, theme::to_rgb};

/// Undoes JupyterLab's margins, and the proportional font that nbconvert gives `<pre>`.
const BOX: &str =
    "margin:0 0 4px;padding:6px 8px;font-family:Menlo,Consolas,monospace;line-height:1.35";

pub(super) fn painter(theme: &Theme) -> Painter {
    let canvas = theme.canvas();
    let mut css = vec![format!("{BOX};white-space:pre;overflow-x:auto")];
    css.extend(colors(canvas));
    css.extend(canvas.get_bg_color().is_none().then(|| "background:none".into()));
    // A browser drops a line break that comes straight after `<pre>`.
    let open = format!(r#"<pre class="irview" style="{}"><span></span>"#, css.join(";"));
    Painter::new(theme, Tag { open, close: "</pre>" }, tag, true)
}

/// A message of our own, in a colour that reads on light and dark.
pub(crate) fn notice(message: &str) -> String {
    let style = format!("{BOX};white-space:pre-wrap;color:#c56300");
    format!(r#"<pre class="irview-notice" style="{style}">{}</pre>"#, escape_html(message))
}

/// Appends `text`, escaped, in `style`.
#[cfg(feature = "export")]
pub(crate) fn push_styled(html: &mut String, style: Style, text: &str) {
    let Tag { open, close } = if style.is_plain() { Tag::default() } else { tag(style) };
    html.extend([&open, &escape_html(text), close]);
}

/// `<b>` and `<i>` are much shorter than the CSS that does the same.
fn tag(style: Style) -> Tag {
    let has = |effect| style.get_effects().contains(effect);
    let (name, close) = match (has(Effects::BOLD), has(Effects::ITALIC)) {
        (true, _) => ("b", "</b>"),
        (false, true) => ("i", "</i>"),
        (false, false) => ("span", "</span>"),
    };
    let mut css: Vec<_> = colors(style).collect();
    if has(Effects::BOLD | Effects::ITALIC) {
        css.push("font-style:italic".into());
    }
    if has(Effects::UNDERLINE) {
        css.push("text-decoration:underline".into());
    }
    let open = match css.join(";").as_str() {
        "" => format!("<{name}>"),
        css => format!(r#"<{name} style="{css}">"#),
    };
    Tag { open, close }
}

fn colors(style: Style) -> impl Iterator<Item = String> {
    let declare = |property, color: Option<Color>| {
        let RgbColor(r, g, b) = to_rgb(color?);
        Some(format!("{property}:#{r:02x}{g:02x}{b:02x}"))
    };
    [declare("color", style.get_fg_color()), declare("background-color", style.get_bg_color())]
        .into_iter()
        .flatten()
}
