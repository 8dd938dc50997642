//! How views set things apart, beyond the theme's scopes.
//!
//! In HTML the tints are translucent, so they suit a light page and a dark one. A terminal has no
//! such thing, so it gets tints only from a theme that says what its background is.

use anstyle::{AnsiColor, Color, RgbColor, Style};

use super::{
    render::{ColorDepth, Medium, Painter, Tag},
    theme::to_rgb,
};
use crate::model::Look;

const GREEN: RgbColor = RgbColor(0x2e, 0xa0, 0x43);
const RED: RgbColor = RgbColor(0xf0, 0x48, 0x42);
const YELLOW: RgbColor = RgbColor(0xf0, 0xbe, 0x1e);
pub(crate) const GREEN_INK: RgbColor = RgbColor(0x00, 0x91, 0x48);
pub(crate) const RED_INK: RgbColor = RgbColor(0xe1, 0x45, 0x45);
pub(crate) const ORANGE: RgbColor = RgbColor(0xc5, 0x63, 0x00);
/// As legible on white as on JupyterLab's dark grey.
pub(crate) const GREY: RgbColor = RgbColor(0x77, 0x7c, 0x84);

impl Look {
    pub const COUNT: usize = Self::Strong as usize + 1;

    pub fn tag(self, painter: &Painter) -> Tag {
        match painter.medium {
            Medium::Html => self.html(),
            Medium::Terminal(_) if !painter.has_styles() => Tag::default(),
            Medium::Terminal(depth) => {
                let background =
                    painter.theme.assumed_background().filter(|_| depth == ColorDepth::True);
                let style = self.terminal(background);
                if style.is_plain() { Tag::default() } else { painter.medium.tag(style) }
            }
            Medium::Svg if self.tint().is_some() => Tag::default(),
            Medium::Svg => painter.medium.tag(self.ink()),
        }
    }

    /// A colour to lay behind the text, and its opacity.
    pub fn tint(self) -> Option<(RgbColor, f32)> {
        match self {
            Self::AddedLine => Some((GREEN, 0.13)),
            Self::RemovedLine => Some((RED, 0.12)),
            Self::MarkedLine => Some((YELLOW, 0.17)),
            Self::AddedToken => Some((GREEN, 0.3)),
            Self::RemovedToken => Some((RED, 0.3)),
            _ => None,
        }
    }

    fn ink(self) -> Style {
        let color = |color: RgbColor| Style::new().fg_color(Some(color.into()));
        match self {
            Self::Added => color(GREEN_INK),
            Self::Removed => color(RED_INK),
            Self::Note => color(ORANGE),
            Self::Faint => color(GREY),
            Self::Underlined => Style::new().underline(),
            _ => Style::new().bold(),
        }
    }

    fn html(self) -> Tag {
        let Some((RgbColor(r, g, b), alpha)) = self.tint() else {
            return match self {
                Self::Underlined => Tag {
                    open: r#"<u style="background-color:rgba(240,190,30,0.16);font-weight:bold">"#
                        .into(),
                    close: "</u>",
                },
                _ => Medium::Html.tag(self.ink()),
            };
        };
        let open = match self {
            // Mid-tone text would be hard to read on a second tint, so a token gets a box.
            Self::AddedToken | Self::RemovedToken => format!(
                r#"<span style="outline:1px solid rgb({r},{g},{b});border-radius:2px;font-weight:bold">"#
            ),
            _ => format!(
                r#"<span style="display:block;background-color:rgba({r},{g},{b},{alpha})">"#
            ),
        };
        Tag { open, close: "</span>" }
    }

    fn terminal(self, background: Option<Color>) -> Style {
        if let (Some((tint, alpha)), Some(background)) = (self.tint(), background.map(to_rgb)) {
            // A terminal has no boxes or margins to help, so its tints are a little stronger.
            let alpha = alpha * 1.2;
            let mix = |over: u8, under: u8| {
                (f32::from(over) * alpha + f32::from(under) * (1.0 - alpha)) as u8
            };
            let color = RgbColor(
                mix(tint.0, background.0),
                mix(tint.1, background.1),
                mix(tint.2, background.2),
            );
            return Style::new().bg_color(Some(color.into()));
        }
        match self {
            Self::AddedLine | Self::RemovedLine | Self::MarkedLine => Style::new(),
            Self::AddedToken => AnsiColor::Green.on_default().invert(),
            Self::RemovedToken => AnsiColor::Red.on_default().invert(),
            Self::Added => AnsiColor::Green.on_default().bold(),
            Self::Removed => AnsiColor::Red.on_default().bold(),
            // Yellow cannot be read on a light terminal.
            Self::Note => AnsiColor::Magenta.on_default().bold(),
            Self::Faint => AnsiColor::BrightBlack.on_default(),
            Self::Underlined | Self::Strong => self.ink(),
        }
    }
}
