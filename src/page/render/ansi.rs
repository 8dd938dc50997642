//! ANSI escape codes, stepped down to the colours that the terminal has.
//!
//! The theme's own background and text colour are not painted: those are the terminal's.

use anstyle::{Ansi256Color, AnsiColor, Color, RgbColor, Style};

use super::paint::Tag;

pub(crate) const RESET: &str = "\x1b[0m";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ColorDepth {
    Sixteen,
    Indexed,
    True,
}

pub(super) fn tag(style: Style, depth: ColorDepth) -> Tag {
    let step_down = |color| match (color, depth) {
        (Color::Rgb(rgb), ColorDepth::Indexed) => anstyle_lossy::rgb_to_xterm(rgb).into(),
        (Color::Rgb(rgb), ColorDepth::Sixteen) => nearest_hue(rgb).into(),
        _ => color,
    };
    let style = style
        .fg_color(style.get_fg_color().map(step_down))
        .bg_color(style.get_bg_color().map(step_down));
    Tag { open: style.render().to_string(), close: RESET }
}

/// Goes by hue, because by distance every pastel is nearest to grey, and every dark to black.
fn nearest_hue(RgbColor(r, g, b): RgbColor) -> AnsiColor {
    let (low, high) = (r.min(g).min(b), r.max(g).max(b));
    if high - low < 32 {
        return AnsiColor::BrightBlack;
    }
    let is_on = |channel: u8| u8::from(channel > low.midpoint(high));
    let number = is_on(r) | is_on(g) << 1 | is_on(b) << 2;
    Ansi256Color(number).into_ansi().unwrap_or(AnsiColor::BrightBlack).bright(high > 200)
}
