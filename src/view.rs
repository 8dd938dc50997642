//! [`View`]: a description of what to show, which is rendered only when it is shown.

use std::{
    borrow::Cow,
    fmt::{self, Display, Write as _},
    io::Write,
    sync::Arc,
};

use crate::{
    Error, Format, IntoTheme, Language, MAX_INPUT, Theme,
    bundle::{Bundle, MAX_HTML, head},
    highlight::pieces,
    host, parallel,
    render::visible,
    scope::Span,
};

/// A view of `text`, highlighted as `language`.
///
/// The language is a name such as `"llvm"`, `"auto"` to detect it, or a [`Language`]. An unknown
/// name gives plain text and a warning. The text is anything that implements `Display`.
///
/// ```
/// let view = irview::code("llvm", "ret i32 0").theme("dark");
/// assert!(view.to_html().contains(r#"<b style="color:#c586c0">ret</b>"#));
/// assert_eq!(view.to_string(), "ret i32 0");
/// ```
pub fn code(language: impl IntoLanguage, text: impl Display) -> View {
    let mut buffer = Bounded::default();
    match write!(buffer, "{text}") {
        Ok(()) => View::new(language.into_language(), buffer.text),
        Err(_) if buffer.overflowed => View::failed(Error::TooLarge),
        Err(_) => View::failed(Error::Display),
    }
}

/// IR that is ready to show. Make one with [`code`]. Cloning is cheap.
///
/// Building a view never fails. One that cannot be shown displays its error instead, and
/// [`check`](Self::check) returns it.
#[derive(Clone)]
#[must_use = "a view shows nothing until it is given to `cprint` or ends a cell"]
pub struct View {
    text: Arc<String>,
    /// The spans, if a printer gave them.
    spans: Option<Arc<Vec<Span>>>,
    language: Language,
    theme: Option<Arc<Theme>>,
    error: Option<Error>,
}

impl View {
    pub(crate) fn new(language: Option<Language>, text: String) -> Self {
        let language = language.unwrap_or_else(|| Language::detect(&text));
        Self { text: text.into(), spans: None, language, theme: None, error: None }
    }

    pub(crate) fn scoped(language: Language, text: String, spans: Vec<Span>) -> Self {
        Self { spans: Some(spans.into()), ..Self::new(Some(language), text) }
    }

    pub(crate) fn failed(error: Error) -> Self {
        Self { error: Some(error), ..Self::new(Some(Language::TEXT), String::new()) }
    }

    /// Chooses the theme: a name such as `"dark"` or `"monokai"`, a file, or a [`Theme`].
    pub fn theme(mut self, theme: impl IntoTheme) -> Self {
        match theme.into_theme() {
            Ok(theme) => self.theme = Some(theme.into()),
            Err(error) => self.error = self.error.or(Some(error)),
        }
        self
    }

    /// The language, as given or detected.
    pub fn language(&self) -> &Language {
        &self.language
    }

    /// The error that this view carries, if any.
    ///
    /// ```
    /// let error = irview::code("llvm", "ret void").theme("monokay").check().unwrap_err();
    /// assert_eq!(error.to_string(), "unknown theme `monokay`; did you mean `monokai`?");
    /// ```
    pub fn check(&self) -> Result<(), Error> {
        self.error.clone().map_or(Ok(()), Err)
    }

    /// One `<pre>` element with inline styles. Unlike a notebook output, it is never cut short.
    pub fn to_html(&self) -> String {
        self.render(Format::Html)
    }

    /// The text with ANSI colours, at the depth that `COLORTERM` and `TERM` allow.
    pub fn to_ansi(&self) -> String {
        self.render(Format::Ansi)
    }

    /// The view as a notebook output.
    pub fn to_bundle(&self) -> Bundle {
        Bundle::of(self, MAX_HTML)
    }

    /// The view in any format, or its error as a message in that format.
    pub fn render(&self, format: Format) -> String {
        let mut out = Vec::new();
        // Memory takes every write, and `or_its_error` leaves nothing else to fail.
        let _ = self.or_its_error(format).write(format, &mut out);
        String::from_utf8(out).expect("renderers write strings")
    }

    /// Writes the view as it is rendered, in bounded memory. If the view carries an error,
    /// writes nothing and returns it.
    pub fn write(&self, format: Format, out: &mut dyn Write) -> Result<(), Error> {
        self.check()?;
        let workers = parallel::worker_count(self.text.len());
        let renderer = format.renderer(self.theme.as_deref())?;
        let spans = self.spans.as_deref().map(Vec::as_slice);
        renderer.write(&self.language, spans, pieces(&self.text), workers, out)
    }

    /// Shows the view. evcxr calls this on a cell's last expression.
    pub fn evcxr_display(&self) {
        host::show(self);
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// This view with only `text`, which is the start of its own.
    pub(crate) fn with_text(&self, text: &str) -> Self {
        Self { text: text.to_owned().into(), ..self.clone() }
    }

    /// This view if it can be shown in `format`, or else a view of the reason why not.
    pub(crate) fn or_its_error(&self, format: Format) -> Cow<'_, Self> {
        match self.check().and_then(|()| format.renderer(self.theme.as_deref())) {
            Ok(_) => Cow::Borrowed(self),
            Err(error) => {
                let message = visible(&format!("irview: error: {error}"));
                Cow::Owned(Self::new(Some(Language::TEXT), message).theme(Theme::default()))
            }
        }
    }
}

/// The text, exactly as it was given.
impl Display for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.or_its_error(Format::Text).text())
    }
}

/// Keeps `Debug` output to a size that a notebook can hold.
const MAX_DEBUG: usize = 500_000;

/// evcxr shows a `Vec` of views this way. The indent keeps the text from being taken as protocol.
impl fmt::Debug for View {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "View({}) {{", visible(self.language.name()))?;
        let shown = head(&self.text, MAX_DEBUG);
        for line in self.with_text(shown).render(host::prepare_debug(self)).lines() {
            writeln!(f, "    {line}")?;
        }
        if shown.len() < self.text.len() {
            writeln!(
                f,
                "    … and {} more bytes, which `cprint` shows",
                self.text.len() - shown.len()
            )?;
        }
        f.write_str("}")
    }
}

/// What [`code`] takes as a language: a name, or a [`Language`].
pub trait IntoLanguage {
    /// The language, or `None` to detect it.
    fn into_language(self) -> Option<Language>;
}

impl<S: AsRef<str>> IntoLanguage for S {
    fn into_language(self) -> Option<Language> {
        let name = self.as_ref();
        if name.is_empty() || name.eq_ignore_ascii_case("auto") {
            return None;
        }
        Some(Language::named(name).unwrap_or_else(|| {
            let known: Vec<_> = Language::all().map(|known| known.name().to_owned()).collect();
            host::warn_once(format!(
                "unknown language `{name}`, shown as plain text; the known ones are {}",
                known.join(", ")
            ));
            Language::TEXT
        }))
    }
}

impl IntoLanguage for Language {
    fn into_language(self) -> Option<Language> {
        Some(self)
    }
}

impl IntoLanguage for &Language {
    fn into_language(self) -> Option<Language> {
        Some(self.clone())
    }
}

/// Stops a `Display` implementation at the limit, even one that would never end.
#[derive(Default)]
struct Bounded {
    text: String,
    overflowed: bool,
}

impl fmt::Write for Bounded {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        self.overflowed |= self.text.len() + more.len() > MAX_INPUT;
        if self.overflowed { Err(fmt::Error) } else { self.text.write_str(more) }
    }
}
