//! HTML with inline styles, which are all that an untrusted notebook keeps.
//!
//! All text goes inside a `<pre>`, because MathJax rewrites `$…$` elsewhere.

use anstyle::{Color, Effects, RgbColor, Style};

use super::paint::{Tag, escape_html};
use crate::page::{Theme, theme::to_rgb};

/// Undoes the proportional font that nbconvert gives `<pre>`.
pub(crate) const FONT: &str = "font-family:Menlo,Consolas,monospace;line-height:1.35";

/// Undoes JupyterLab's margins.
pub(crate) const BOX: &str = "margin:0 0 4px;padding:6px 8px";

/// A `<pre>` in the theme's own colours, with the margins in `css`.
pub(crate) fn pre(theme: &Theme, css: &str) -> Tag {
    let style = format!("{css};{FONT};white-space:pre;overflow-x:auto;{}", canvas(theme));
    // A browser drops a line break that comes straight after `<pre>`.
    Tag { open: format!(r#"<pre class="irview" style="{style}"><span></span>"#), close: "</pre>" }
}

/// The theme's text colour and background. With none, the host's show through.
pub(crate) fn canvas(theme: &Theme) -> String {
    let canvas = theme.canvas();
    let no_background = canvas.get_bg_color().is_none().then(|| "background:none".into());
    Vec::from_iter(declarations(canvas).chain(no_background)).join(";")
}

/// Opens a heading. MathJax leaves `<code>` alone, and the style undoes what JupyterLab does to it.
pub(crate) fn caption(theme: &Theme, is_unselectable: bool) -> String {
    // An untrusted notebook drops `inherit`, and gives `<code>` the page's colour.
    let color = theme.canvas().get_fg_color().map_or("inherit".into(), hex);
    let selection = if is_unselectable { ";user-select:none" } else { "" };
    format!(
        r#"<code style="background:none;color:{color};padding:0;font-size:13px;white-space:pre-wrap{selection}">"#
    )
}

/// A message of our own, in a colour that reads on light and dark.
pub(crate) fn notice(message: &str) -> String {
    let style = format!("{BOX};{FONT};white-space:pre-wrap;background:none;color:#c56300");
    format!(r#"<pre class="irview-notice" style="{style}">{}</pre>"#, escape_html(message))
}

/// Appends `text`, escaped, in `style`.
#[cfg(feature = "export")]
pub(crate) fn push_styled(html: &mut String, style: Style, text: &str) {
    let Tag { open, close } = if style.is_plain() { Tag::default() } else { tag(style) };
    html.extend([&open, &escape_html(text), close]);
}

/// `<b>` and `<i>` are much shorter than the CSS that does the same.
pub(super) fn tag(style: Style) -> Tag {
    let has = |effect| style.get_effects().contains(effect);
    let (name, close) = match (has(Effects::BOLD), has(Effects::ITALIC)) {
        (true, _) => ("b", "</b>"),
        (false, true) => ("i", "</i>"),
        (false, false) => ("span", "</span>"),
    };
    let implied = if has(Effects::BOLD) { Effects::BOLD } else { Effects::ITALIC };
    let rest = style.effects(style.get_effects().remove(implied));
    let open = match Vec::from_iter(declarations(rest)).join(";").as_str() {
        "" => format!("<{name}>"),
        css => format!(r#"<{name} style="{css}">"#),
    };
    Tag { open, close }
}

#[cfg(feature = "pages")]
impl Theme {
    /// The declarations that give a scope its look, for an editor.
    pub fn css(&self, scope: crate::syntax::Scope) -> String {
        Vec::from_iter(declarations(self.style(scope))).join(";")
    }
}

/// SVG has no backgrounds behind text.
pub(super) fn svg_tag(style: Style) -> Tag {
    let fill = style.get_fg_color().map(|color| format!(r#" fill="{}""#, hex(color)));
    let effects: String =
        effects(style).map(|(name, value)| format!(r#" {name}="{value}""#)).collect();
    Tag { open: format!("<tspan{}{effects}>", fill.unwrap_or_default()), close: "</tspan>" }
}

pub(crate) fn hex(color: Color) -> String {
    let RgbColor(r, g, b) = to_rgb(color);
    format!("#{r:02x}{g:02x}{b:02x}")
}

fn declarations(style: Style) -> impl Iterator<Item = String> {
    let colors = [("color", style.get_fg_color()), ("background-color", style.get_bg_color())];
    let colors =
        colors.into_iter().filter_map(|(name, color)| Some(format!("{name}:{}", hex(color?))));
    colors.chain(effects(style).map(|(name, value)| format!("{name}:{value}")))
}

/// The properties of CSS, which are attributes in SVG.
fn effects(style: Style) -> impl Iterator<Item = (&'static str, &'static str)> {
    let all = [
        (Effects::BOLD, "font-weight", "bold"),
        (Effects::ITALIC, "font-style", "italic"),
        (Effects::UNDERLINE, "text-decoration", "underline"),
    ];
    all.into_iter().filter_map(move |(effect, name, value)| {
        style.get_effects().contains(effect).then_some((name, value))
    })
}
