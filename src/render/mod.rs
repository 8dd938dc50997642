//! Writes scoped text out as HTML, ANSI, JSON or plain text.

mod ansi;
mod controls;
pub(crate) mod html;
mod paint;

use std::io::Write;

use self::paint::Painter;
pub(crate) use self::{ansi::ColorDepth, controls::visible};
use crate::{
    Error, Language, Theme,
    highlight::{Chunks, Highlighter, Scopes},
    parallel,
    scope::{Scoped, Span},
};

/// What to turn IR into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Text with ANSI colours. Control characters are shown as symbols, such as `␛`.
    Ansi,
    /// The same without colours, for a terminal that wants none.
    Monochrome,
    /// One `<pre>` element with inline styles.
    Html,
    /// Exactly the input, for a pipe or a file.
    Text,
    /// One line of JSON: `{"language": "llvm", "spans": [["keyword", "ret"], [null, " "], …]}`.
    Spans,
}

/// A format with all the choices made that it needs.
pub(crate) enum Renderer {
    Markup(Box<Painter>),
    Text,
    Spans,
}

impl Renderer {
    pub fn html(theme: &Theme) -> Self {
        Self::Markup(html::painter(theme).into())
    }

    pub fn ansi(theme: &Theme, depth: ColorDepth) -> Self {
        Self::Markup(ansi::painter(theme, depth).into())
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
        let (start, end, shows_scopes) = match self {
            Self::Text => (String::new(), "", false),
            Self::Markup(painter) => {
                (painter.frame.open.clone(), painter.frame.close, painter.has_styles())
            }
            Self::Spans => {
                let name = json_string(language.name());
                (format!(r#"{{"language": {name}, "spans": ["#), "]}\n", true)
            }
        };
        let scopes = match given {
            _ if !shows_scopes => Scopes::Grammar(None),
            Some(spans) => Scopes::Given(spans),
            None => Scopes::Grammar(language.grammar()),
        };
        let new_worker = || {
            let mut highlighter = Highlighter::new(scopes);
            move |chunk: Result<_, Error>| Ok(self.render(highlighter.highlight(&chunk?)))
        };
        let mut write = |text: &str| out.write_all(text.as_bytes()).map_err(Error::write);

        write(&start)?;
        let mut separator = "";
        parallel::map_in_order(
            workers,
            Chunks::new(pieces, scopes.grammar()),
            new_worker,
            |part| {
                let part: String = part?;
                write(separator)?;
                separator = if matches!(self, Self::Spans) { ", " } else { "" };
                write(&part)
            },
        )?;
        write(end)
    }

    fn render(&self, scoped: Scoped) -> String {
        match self {
            Self::Markup(painter) => painter.paint(scoped),
            Self::Text => scoped.text.into(),
            Self::Spans => {
                let spans = scoped.pieces().map(|(scope, text)| match scope {
                    Some(scope) => format!("[\"{scope}\", {}]", json_string(text)),
                    None => format!("[null, {}]", json_string(text)),
                });
                spans.collect::<Vec<_>>().join(", ")
            }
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
