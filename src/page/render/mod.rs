//! Writes scoped text out as HTML, ANSI, JSON or plain text.

pub(crate) mod ansi;
pub(crate) mod html;
mod paint;

use std::{io::Write, mem};

pub(crate) use self::{
    ansi::ColorDepth,
    paint::{Medium, Painter, Tag, escape_attribute, escape_html},
};
use super::Theme;
use crate::{
    base::{Error, parallel},
    syntax::{
        Language,
        highlight::{Chunks, Highlighter, Scopes},
        scope::{Scoped, Span},
    },
};

/// What to turn IR into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Text with ANSI colours. Control characters are shown as symbols, such as `␛`.
    Ansi,
    /// The same without colours, for a terminal that wants none.
    Monochrome,
    /// A fragment with inline styles. A plain listing is one `<pre>` element.
    Html,
    /// Exactly the input, for a pipe or a file.
    Text,
    /// One line of JSON: `{"language": "llvm", "spans": [["keyword", "ret"], [null, " "], …]}`.
    Spans,
    /// A control-flow graph, as a picture.
    Svg,
    /// A control-flow graph, for Graphviz.
    Dot,
    /// A summary, as one line of JSON.
    Json,
}

impl Format {
    /// The error for a view that does not have this format.
    pub(crate) fn unavailable(self) -> Error {
        if self == Self::Json { Error::NotASummary } else { Error::NotAGraph }
    }

    /// This format, or plain text in place of one that only a graph or a summary has.
    pub(crate) fn for_text(self) -> Self {
        if matches!(self, Self::Svg | Self::Dot | Self::Json) { Self::Text } else { self }
    }
}

/// A format with all the choices made that it needs.
pub(crate) enum Renderer {
    Markup(Box<Painter>),
    Text,
    Spans,
}

impl Renderer {
    pub fn markup(theme: Theme, medium: Medium) -> Self {
        Self::Markup(Painter::new(theme, medium).into())
    }

    pub fn painter(&self) -> Option<&Painter> {
        match self {
            Self::Markup(painter) => Some(painter),
            _ => None,
        }
    }

    /// Whether highlighting would make a difference.
    pub fn shows_scopes(&self) -> bool {
        matches!(self, Self::Spans) || self.painter().is_some_and(Painter::has_styles)
    }

    /// What goes around a listing.
    pub fn frame(&self, language: &Language) -> Tag {
        match self {
            Self::Markup(painter) if painter.medium == Medium::Html => {
                html::pre(&painter.theme, html::BOX)
            }
            Self::Spans => {
                let name = json_string(language.name());
                Tag { open: format!(r#"{{"language": {name}, "spans": ["#), close: "]}\n" }
            }
            _ => Tag::default(),
        }
    }

    /// What [`push`](Self::push) starts with, but the first part of an output must not.
    pub fn separator(&self) -> &'static str {
        if matches!(self, Self::Spans) { ", " } else { "" }
    }

    /// Highlights `pieces` of text on `workers` threads, writing each part as soon as it is ready.
    /// The grammar of `language` finds the spans, unless they are `given`.
    pub fn write(
        &self,
        language: &Language,
        given: Option<&[Span]>,
        pieces: impl Iterator<Item = Result<impl AsRef<str>, Error>> + Send,
        workers: usize,
        out: &mut dyn Write,
    ) -> Result<(), Error> {
        let scopes = match given {
            _ if !self.shows_scopes() => Scopes::Grammar(None),
            Some(spans) => Scopes::Given(spans),
            None => Scopes::Grammar(language.grammar()),
        };
        let new_worker = || {
            let mut highlighter = Highlighter::new(scopes);
            move |chunk: Result<_, Error>| {
                let mut part = String::new();
                self.push(&mut part, highlighter.highlight(&chunk?));
                Ok(part)
            }
        };
        let mut write = |text: &str| out.write_all(text.as_bytes()).map_err(Error::write);

        let frame = self.frame(language);
        write(&frame.open)?;
        let mut skipped = self.separator().len();
        parallel::map_in_order(
            workers,
            Chunks::new(pieces, scopes.grammar()),
            new_worker,
            |part| {
                let part: String = part?;
                write(&part[mem::take(&mut skipped)..])
            },
        )?;
        write(frame.close)
    }

    /// Appends scoped text, escaped.
    pub fn push(&self, out: &mut String, scoped: Scoped) {
        match self {
            Self::Markup(painter) => painter.paint(out, scoped),
            Self::Text => out.push_str(scoped.text),
            Self::Spans => out.extend(scoped.pieces().map(|(scope, text)| match scope {
                Some(scope) => format!(", [\"{scope}\", {}]", json_string(text)),
                None => format!(", [null, {}]", json_string(text)),
            })),
        }
    }
}

/// JSON lets DEL and the C1 controls through, but a terminal would act on them.
fn json_string(text: &str) -> String {
    let json = serde_json::Value::from(text).to_string();
    if !json.contains(char::is_control) {
        return json;
    }
    let escape = |c: char| if c.is_control() { format!("\\u{:04x}", c as u32) } else { c.into() };
    json.chars().map(escape).collect()
}
