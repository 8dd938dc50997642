//! What HTML and ANSI share: wrapping spans in tags, and escaping the text between the tags.

use anstyle::{Effects, Style};

use super::{ColorDepth, ansi, html};
use crate::{
    base::controls::{may_be_control, push_visible},
    page::{Theme, contrast::legible, look::backgrounds},
    syntax::{Scope, scope::Scoped},
};

/// What goes before and after some text.
#[derive(Default)]
pub(crate) struct Tag {
    pub open: String,
    pub close: &'static str,
}

pub(crate) struct Painter {
    pub medium: Medium,
    pub theme: Theme,
    /// Whether it is for the tinted lines of HTML.
    pub is_on_tint: bool,
    /// One for each distinct style.
    pens: Vec<Pen>,
    pen_of_scope: [Option<usize>; Scope::ALL.len()],
    /// The most bytes that a span's tags take.
    widest_tag: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Medium {
    Html,
    Svg,
    Terminal(ColorDepth),
}

impl Medium {
    pub fn tag(self, style: Style) -> Tag {
        match self {
            Self::Html => html::tag(style),
            Self::Svg => html::svg_tag(style),
            Self::Terminal(depth) => ansi::tag(style, depth),
        }
    }
}

struct Pen {
    style: Style,
    tag: Tag,
    /// Whether spaces look the same in this style, so that one tag can cover `tail call`.
    bridges_spaces: bool,
}

impl Painter {
    pub fn new(theme: Theme, medium: Medium) -> Self {
        Self::shaded(theme, medium, false)
    }

    pub fn on_tint(&self) -> Self {
        Self::shaded(self.theme.clone(), self.medium, self.medium == Medium::Html)
    }

    fn shaded(theme: Theme, medium: Medium, is_on_tint: bool) -> Self {
        let behind = is_on_tint.then(|| backgrounds(&theme, true));
        let mut pens: Vec<Pen> = Vec::new();
        let pen_of_scope = std::array::from_fn(|scope| {
            let style = Some(theme.style(Scope::ALL[scope])).filter(|style| !style.is_plain())?;
            let style = behind.as_ref().map_or(style, |behind| legible(style, behind));
            pens.iter().position(|pen| pen.style == style).or_else(|| {
                let bridges_spaces = style.get_bg_color().is_none()
                    && !style.get_effects().contains(Effects::UNDERLINE);
                pens.push(Pen { style, tag: medium.tag(style), bridges_spaces });
                Some(pens.len() - 1)
            })
        });
        let widest_tag = pens.iter().map(|pen| pen.tag.open.len() + pen.tag.close.len()).max();
        Self { medium, theme, is_on_tint, pens, pen_of_scope, widest_tag: widest_tag.unwrap_or(0) }
    }

    pub fn has_styles(&self) -> bool {
        !self.pens.is_empty()
    }

    pub fn paint(&self, out: &mut String, Scoped { text, spans }: Scoped) {
        out.reserve(text.len() + text.len() / 8 + spans.len() * self.widest_tag);
        let mut out = Escaper::new(text, out, !matches!(self.medium, Medium::Terminal(_)));

        let mut spans = spans
            .iter()
            .filter_map(|span| Some((self.pen_of_scope[span.scope as usize]?, span.range())))
            .peekable();
        while let Some((index, mut range)) = spans.next() {
            let pen = &self.pens[index];
            while let Some((_, next)) = spans.next_if(|(next_index, next)| {
                *next_index == index
                    && pen.bridges_spaces
                    && text.as_bytes()[range.end..next.start].iter().all(|byte| *byte == b' ')
            }) {
                range.end = next.end;
            }
            out.copy_up_to(range.start);
            out.markup.push_str(&pen.tag.open);
            out.copy_up_to(range.end);
            out.markup.push_str(pen.tag.close);
        }
        out.copy_up_to(text.len());
    }
}

/// `text` as the content of an HTML element.
pub(crate) fn escape_html(text: &str) -> String {
    let mut html = String::with_capacity(text.len());
    Escaper::new(text, &mut html, true).copy_up_to(text.len());
    html
}

/// `text` as the value of an attribute in double quotes.
pub(crate) fn escape_attribute(text: &str) -> String {
    escape_html(text).replace('"', "&quot;")
}

/// Copies a text in order, escaping it. Spans are short and special characters are rare, so it
/// looks ahead for the next one, and copies what comes before without looking again.
struct Escaper<'a> {
    text: &'a str,
    markup: &'a mut String,
    copied: usize,
    next_special: usize,
    is_html: bool,
}

impl<'a> Escaper<'a> {
    fn new(text: &'a str, markup: &'a mut String, is_html: bool) -> Self {
        let mut escaper = Self { text, markup, copied: 0, next_special: 0, is_html };
        escaper.look_ahead();
        escaper
    }

    fn look_ahead(&mut self) {
        let is_html = self.is_html;
        let is_special = |byte: &u8| may_be_control(*byte) | (is_html & is_html_syntax(*byte));
        let rest = &self.text.as_bytes()[self.copied..];
        // With no early exit inside a block, the compiler tests all its bytes at once.
        let is_clean = |block: &&[u8; 16]| !block.iter().fold(false, |any, b| any | is_special(b));
        let clean = 16 * rest.as_chunks().0.iter().take_while(is_clean).count();
        let offset = rest[clean..].iter().position(is_special).map_or(rest.len(), |i| clean + i);
        self.next_special = self.copied + offset;
    }

    #[inline]
    fn copy_up_to(&mut self, end: usize) {
        while self.next_special < end {
            self.copy_through_special();
        }
        self.markup.push_str(&self.text[self.copied..end]);
        self.copied = end;
    }

    fn copy_through_special(&mut self) {
        self.markup.push_str(&self.text[self.copied..self.next_special]);
        let mut rest = self.text[self.next_special..].chars();
        match rest.next() {
            Some('<') => self.markup.push_str("&lt;"),
            Some('>') => self.markup.push_str("&gt;"),
            Some('&') => self.markup.push_str("&amp;"),
            Some(c) => push_visible(self.markup, c, rest.as_str()),
            None => {}
        }
        self.copied = self.text.len() - rest.as_str().len();
        self.look_ahead();
    }
}

fn is_html_syntax(byte: u8) -> bool {
    (byte == b'<') | (byte == b'>') | (byte == b'&')
}
