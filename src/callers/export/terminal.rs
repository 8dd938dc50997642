//! Text that was meant for a terminal: colours, and progress bars that overwrite their line.

use anstyle::{Ansi256Color, Color, Effects, RgbColor, Style};
use anstyle_parse::{DefaultCharAccumulator, Params, Parser, Perform};
use maud::{Html, html};

use super::unescaped;
use crate::{
    page::render::html::push_styled,
    page::theme::{legible_on, to_rgb},
};

pub(super) fn render(text: &str) -> Html {
    let mut screen = Screen::default();
    for line in text.split_inclusive('\n') {
        if screen.style.is_plain() && !line.contains(['\x1b', '\r', '\x08']) {
            push_styled(&mut screen.html, Style::new(), line);
        } else {
            // An escape that is never finished must not swallow the lines after it.
            let mut parser = Parser::<DefaultCharAccumulator>::new();
            for byte in line.bytes() {
                parser.advance(&mut screen, byte);
            }
            screen.end_line();
            screen.html.extend(line.ends_with('\n').then_some('\n'));
        }
    }
    // A browser drops a line break that comes straight after `<pre>`.
    html! { pre { span {} (unescaped(screen.html)) } }
}

#[derive(Default)]
struct Screen {
    html: String,
    line: Vec<(char, Style)>,
    column: usize,
    style: Style,
}

impl Screen {
    fn end_line(&mut self) {
        for run in self.line.chunk_by(|a, b| a.1 == b.1) {
            push_styled(
                &mut self.html,
                for_any_page(run[0].1),
                &run.iter().map(|(c, _)| c).collect::<String>(),
            );
        }
        self.line.clear();
        self.column = 0;
    }

    fn select_style(&mut self, codes: &mut impl Iterator<Item = u16>) {
        while let Some(code) = codes.next() {
            let style = self.style;
            let without = |effect| style.effects(style.get_effects().remove(effect));
            let indexed = |index: u16| Some(Color::from(Ansi256Color(index as u8)));
            let mut extended = || match codes.next()? {
                5 => indexed(codes.next()?),
                _ => Some(
                    RgbColor(codes.next()? as u8, codes.next()? as u8, codes.next()? as u8).into(),
                ),
            };
            self.style = match code {
                0 => Style::new(),
                1 => style.bold(),
                3 => style.italic(),
                4 => style.underline(),
                22 => without(Effects::BOLD),
                23 => without(Effects::ITALIC),
                24 => without(Effects::UNDERLINE),
                30..=37 => style.fg_color(indexed(code - 30)),
                38 => style.fg_color(extended()),
                39 => style.fg_color(None),
                40..=47 => style.bg_color(indexed(code - 40)),
                48 => style.bg_color(extended()),
                49 => style.bg_color(None),
                90..=97 => style.fg_color(indexed(code - 82)),
                100..=107 => style.bg_color(indexed(code - 92)),
                _ => style,
            };
        }
    }
}

impl Perform for Screen {
    fn print(&mut self, c: char) {
        match self.line.get_mut(self.column) {
            Some(old) => *old = (c, self.style),
            None => self.line.push((c, self.style)),
        }
        self.column += 1;
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            b'\r' => self.column = 0,
            b'\x08' => self.column = self.column.saturating_sub(1),
            b'\t' => self.print('\t'),
            _ => {}
        }
    }

    fn csi_dispatch(&mut self, params: &Params, _: &[u8], _: bool, action: u8) {
        let mut codes = params.iter().flatten().copied();
        match action {
            b'm' => self.select_style(&mut codes),
            b'K' => {
                let kept = if codes.next() == Some(2) { 0 } else { self.column };
                self.line.truncate(kept);
                self.column = kept;
            }
            _ => {}
        }
    }
}

/// A program picks its colours for one background, and the page may have either. So a colour on
/// the page's own is moved to a mid-tone of its hue.
fn for_any_page(style: Style) -> Style {
    const MID_TONES: std::ops::RangeInclusive<f32> = 0.15..=0.26;
    if let Some(background) = style.get_bg_color() {
        return style.fg_color(style.get_fg_color().or(Some(legible_on(background))));
    }
    style.fg_color(style.get_fg_color().map(|color| {
        let RgbColor(r, g, b) = to_rgb(color);
        let linear = [r, g, b].map(|channel| (f32::from(channel) / 255.0).powf(2.2));
        let luminance = 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2];
        let wanted = luminance.clamp(*MID_TONES.start(), *MID_TONES.end());
        let [r, g, b] = linear.map(|channel| {
            let moved = match wanted > luminance {
                true => channel + (1.0 - channel) * (wanted - luminance) / (1.0 - luminance),
                false => channel * wanted / luminance,
            };
            (moved.powf(1.0 / 2.2) * 255.0).round() as u8
        });
        RgbColor(r, g, b).into()
    }))
}
