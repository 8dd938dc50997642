//! The text form of a style, such as `bold #008000`, and what its colours look like.

use anstyle::{AnsiColor, Color, RgbColor, Style};

/// The terminal's sixteen colours, in the order of their numbers.
const TERMINAL_COLORS: [&str; 8] =
    ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"];

/// How those sixteen look outside a terminal. They are meant for a dark background.
const PALETTE: [u32; 16] = [
    0x000000, 0xf0605a, 0x3fbf6a, 0xd8b93c, 0x5c9cf5, 0xcf6fd6, 0x35b8cf, 0xd0d0d0, //
    0x8c8c8c, 0xff8a84, 0x6fe39a, 0xf3dc6b, 0x8ab9ff, 0xf08cf5, 0x6fdcef, 0xffffff,
];

pub(super) fn parse(text: &str) -> Result<Style, String> {
    text.split_whitespace().try_fold(Style::new(), |style, word| {
        Ok(match word {
            "bold" => style.bold(),
            "italic" => style.italic(),
            "underline" => style.underline(),
            _ => match word.strip_prefix("bg:") {
                Some(color) => style.bg_color(Some(parse_color(color)?)),
                None => style
                    .fg_color(Some(parse_color(word).map_err(|error| {
                        format!("{error}, nor `bold`, `italic` or `underline`")
                    })?)),
            },
        })
    })
}

pub(super) fn parse_color(text: &str) -> Result<Color, String> {
    hex_color(text)
        .map(Color::Rgb)
        .or_else(|| terminal_color(text).map(Color::Ansi))
        .ok_or_else(|| format!("`{text}` is not a colour such as `#ff8800` or `ansigreen`"))
}

fn hex_color(text: &str) -> Option<RgbColor> {
    let digits = text.strip_prefix('#')?.chars().map(|digit| Some(digit.to_digit(16)? as u8));
    match digits.collect::<Option<Vec<_>>>()?[..] {
        [r, g, b] => Some(RgbColor(r * 17, g * 17, b * 17)),
        [r, r2, g, g2, b, b2] => Some(RgbColor(r * 16 + r2, g * 16 + g2, b * 16 + b2)),
        _ => None,
    }
}

fn terminal_color(text: &str) -> Option<AnsiColor> {
    let name = text.strip_prefix("ansi")?;
    let bright = name.strip_prefix("bright");
    let number = TERMINAL_COLORS.iter().position(|color| *color == bright.unwrap_or(name))?;
    Some(anstyle::Ansi256Color(number as u8).into_ansi()?.bright(bright.is_some()))
}

pub(crate) fn to_rgb(color: Color) -> RgbColor {
    let palette = PALETTE.map(|rgb| RgbColor((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8));
    anstyle_lossy::color_to_rgb(color, anstyle_lossy::palette::Palette(palette))
}

/// Black or white, whichever reads better on `background`.
pub(crate) fn legible_on(background: Color) -> Color {
    let RgbColor(r, g, b) = to_rgb(background);
    let luma = 0.299 * f32::from(r) + 0.587 * f32::from(g) + 0.114 * f32::from(b);
    let level = if luma < 128.0 { u8::MAX } else { 0 };
    RgbColor(level, level, level).into()
}
