//! How views set things apart, beyond the theme's scopes.
//!
//! In HTML the tints are translucent, so they suit a light page and a dark one, and the text on them
//! is shaded to stay legible. A terminal has no
//! such thing, so it gets tints only from a theme that says what its background is.

use anstyle::{AnsiColor, Color, RgbColor, Style};

use super::{
    Theme,
    contrast::{blend, legible},
    render::{ColorDepth, Medium, Painter, Tag, html::hex},
    theme::to_rgb,
};
use crate::model::Look;

const GREEN: RgbColor = RgbColor(0x2e, 0xa0, 0x43);
const RED: RgbColor = RgbColor(0xf0, 0x48, 0x42);
pub(crate) const YELLOW: RgbColor = RgbColor(0xf0, 0xbe, 0x1e);
pub(crate) const BLUE: RgbColor = RgbColor(0x00, 0x82, 0xff);
pub(crate) const PURPLE: RgbColor = RgbColor(0xbe, 0x3c, 0xff);
pub(crate) const GREEN_INK: RgbColor = RgbColor(0x00, 0x91, 0x48);
pub(crate) const RED_INK: RgbColor = RgbColor(0xe1, 0x45, 0x45);
pub(crate) const ORANGE: RgbColor = RgbColor(0xc5, 0x63, 0x00);
/// As legible on white as on JupyterLab's dark grey.
pub(crate) const GREY: RgbColor = RgbColor(0x77, 0x7c, 0x84);

impl Look {
    pub const COUNT: usize = Self::Strong as usize + 1;

    pub fn tag(self, painter: &Painter) -> Tag {
        match painter.medium {
            Medium::Html => self.html(painter),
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

    /// The tint of a line in HTML. Text that must read on two pages leaves room only for a faint
    /// one, of a hue that is neither very light nor very dark.
    fn line_tint(self, theme: &Theme) -> Option<(RgbColor, f32)> {
        match self {
            Self::AddedToken | Self::RemovedToken => None,
            _ if theme.canvas().get_bg_color().is_some() => self.tint(),
            Self::AddedLine => Some((RgbColor(0, 170, 0), 0.064)),
            Self::RemovedLine => Some((RgbColor(255, 0, 0), 0.044)),
            Self::OddGroup => Some((BLUE, 0.056)),
            Self::EvenGroup => Some((PURPLE, 0.056)),
            Self::MarkedLine => Some((RgbColor(200, 150, 0), 0.056)),
            _ => None,
        }
    }

    /// A colour to lay behind the text, and its opacity.
    pub fn tint(self) -> Option<(RgbColor, f32)> {
        match self {
            Self::AddedLine => Some((GREEN, 0.13)),
            Self::RemovedLine => Some((RED, 0.12)),
            Self::MarkedLine => Some((YELLOW, 0.17)),
            Self::OddGroup => Some((BLUE, 0.13)),
            Self::EvenGroup => Some((PURPLE, 0.13)),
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

    fn html(self, painter: &Painter) -> Tag {
        let color = |color: RgbColor| hex(color.into());
        let style = match (self.tint(), self.line_tint(&painter.theme)) {
            // The bar hangs in the padding of its table.
            (Some((bar, _)), Some((RgbColor(r, g, b), alpha))) => format!(
                "display:block;margin-left:-3px;border-left:3px solid {};background-color:rgba({r},{g},{b},{alpha})",
                color(bar)
            ),
            // Text would be hard to read on a second tint, so a token gets a box.
            (Some((edge, _)), None) => {
                format!("outline:1px solid {};border-radius:2px;font-weight:bold", color(edge))
            }
            _ if self == Self::Underlined => {
                return Tag {
                    open: format!(
                        r#"<u style="text-decoration:none;border-bottom:2px solid {};font-weight:bold">"#,
                        color(YELLOW)
                    ),
                    close: "</u>",
                };
            }
            _ => {
                return Medium::Html
                    .tag(legible(self.ink(), &backgrounds(&painter.theme, painter.is_on_tint)));
            }
        };
        Tag { open: format!(r#"<span style="{style}">"#), close: "</span>" }
    }

    fn terminal(self, background: Option<Color>) -> Style {
        if let (Some((tint, alpha)), Some(background)) = (self.tint(), background.map(to_rgb)) {
            // A terminal has no boxes or margins to help, so its tints are a little stronger.
            return Style::new().bg_color(Some(blend(tint, alpha * 1.2, background).into()));
        }
        match self {
            Self::AddedLine
            | Self::RemovedLine
            | Self::MarkedLine
            | Self::OddGroup
            | Self::EvenGroup => Style::new(),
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

/// All that may lie behind some text in HTML.
pub(super) fn backgrounds(theme: &Theme, is_on_tint: bool) -> Vec<RgbColor> {
    const PAGES: [RgbColor; 2] = [RgbColor(255, 255, 255), RgbColor(17, 17, 17)];
    let mut all = theme.canvas().get_bg_color().map_or(PAGES.into(), |own| vec![to_rgb(own)]);
    for page in all.clone().into_iter().filter(|_| is_on_tint) {
        for look in
            [Look::AddedLine, Look::RemovedLine, Look::MarkedLine, Look::OddGroup, Look::EvenGroup]
        {
            all.extend(look.line_tint(theme).map(|(tint, alpha)| blend(tint, alpha, page)));
        }
    }
    all
}
