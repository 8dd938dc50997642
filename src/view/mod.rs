//! [`View`]: a description of what to show, which is rendered only when it is shown.

mod code;
mod options;
mod output;

use std::{
    fmt::{Display, Write as _},
    sync::{Arc, OnceLock},
};

#[cfg(feature = "cells")]
pub use self::options::{DiffOptions, PassOptions};
pub(crate) use self::{code::Code, options::Options};
pub use self::{
    code::IntoLanguage,
    options::{CommonOptions, ListingOptions},
};
use crate::{
    Error, IntoTheme, Language, MAX_INPUT, Printable, Stat, Theme,
    bounded::Bounded,
    passes::{History, IntoPasses},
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
    let mut buffer = Bounded::new(MAX_INPUT);
    match write!(buffer, "{text}") {
        Ok(()) => View::new(language.into_language(), buffer.text),
        Err(_) if buffer.overflowed => View::failed(Error::TooLarge),
        Err(_) => View::failed(Error::Display),
    }
}

/// A view of what changed from `old` to `new`. Functions are matched by name, and a name that
/// only has a new number is not a change.
///
/// ```
/// let old = "%1 = load i32, ptr @x\nret i32 %1\n";
/// let new = "%1 = call i32 @f()\n%2 = load i32, ptr @x\nret i32 %2\n";
/// assert_eq!(irview::diff(old, new).stat()?.to_string(), "+1 -0");
/// # Ok::<(), irview::Error>(())
/// ```
pub fn diff(old: impl Printable, new: impl Printable) -> View {
    View::comparing(old.to_view(), new.to_view())
}

/// A view of what each pass of a compiler changed. It takes a log of pass dumps, or a list of
/// pairs: a pass's name, and the IR after it.
///
/// ```
/// let view = irview::passes([("input", "%1 = add i32 1, 2\nret i32 %1"), ("fold", "ret i32 3")]);
/// assert_eq!(view.steps()?[1].stat.to_string(), "+1 -2");
/// # Ok::<(), irview::Error>(())
/// ```
pub fn passes(dumps: impl IntoPasses) -> View {
    dumps.into_passes()
}

/// IR that is ready to show. Make one with [`code`], [`diff`] or [`passes`]. Cloning is cheap.
///
/// Building a view never fails. One that cannot be shown displays its error instead, and
/// [`check`](Self::check) returns it.
#[derive(Clone)]
#[must_use = "a view shows nothing until it is given to `cprint` or ends a cell"]
pub struct View {
    subject: Subject,
    options: Arc<Options>,
    theme: Option<Arc<Theme>>,
    /// A diff's counts, once it has been computed with these options.
    stat: OnceLock<Stat>,
}

#[derive(Clone)]
enum Subject {
    Listing(Code),
    Graph(Code),
    /// Each side has the options of the view that it came from.
    Diff(Arc<[(Code, Arc<Options>); 2]>),
    Passes(Arc<History>),
    Failed(Error),
}

impl View {
    pub(crate) fn new(language: Option<Language>, text: String) -> Self {
        let language = language.unwrap_or_else(|| Language::detect(&text));
        Self::of(Subject::Listing(Code { text: text.into(), spans: None, language }))
    }

    pub(crate) fn scoped(language: Language, text: String, spans: Vec<Span>) -> Self {
        Self::of(Subject::Listing(Code { text: text.into(), spans: Some(spans.into()), language }))
    }

    pub(crate) fn failed(error: Error) -> Self {
        Self::of(Subject::Failed(error))
    }

    pub(crate) fn of_history(history: Result<History, Error>) -> Self {
        history.map_or_else(Self::failed, |history| Self::of(Subject::Passes(history.into())))
    }

    fn of(subject: Subject) -> Self {
        Self { subject, options: <_>::default(), theme: None, stat: OnceLock::new() }
    }

    fn comparing(old: Self, new: Self) -> Self {
        let (mut old_code, mut new_code) = match (old.code(), new.code()) {
            (Ok(old), Ok(new)) => (old.clone(), new.clone()),
            (Err(error), _) | (_, Err(error)) => return Self::failed(error),
        };
        // One side may be too short for its language to be detected.
        if new_code.language.is_text() {
            new_code.language = old_code.language.clone();
        }
        old_code.language = new_code.language.clone();
        let sides = [(old_code, old.options), (new_code, new.options)];
        Self { theme: new.theme.or(old.theme), ..Self::of(Subject::Diff(sides.into())) }
    }

    /// The IR that this is a view of.
    pub(crate) fn code(&self) -> Result<&Code, Error> {
        match &self.subject {
            Subject::Listing(code) | Subject::Graph(code) => Ok(code),
            Subject::Failed(error) => Err(error.clone()),
            _ => Err(Error::Unsuitable("this takes IR, and not a diff or a view of passes".into())),
        }
    }

    /// The control-flow graph of the function that [`function`](Self::function) picks, or of the
    /// only one. It is a picture in HTML and a list of blocks in a terminal, and has the formats
    /// [`Svg`](crate::Format::Svg) and [`Dot`](crate::Format::Dot) too.
    ///
    /// ```
    /// let ir = "define void @spin() {\n  br label %1\n1:\n  br label %1\n}";
    /// let dot = irview::code("llvm", ir).cfg().render(irview::Format::Dot);
    /// assert!(dot.contains(r#""1" -> "1""#));
    /// ```
    pub fn cfg(self) -> Self {
        Self { subject: self.code().cloned().map_or_else(Subject::Failed, Subject::Graph), ..self }
    }

    /// Chooses the theme: a name such as `"dark"` or `"monokai"`, a file, or a [`Theme`].
    pub fn theme(mut self, theme: impl IntoTheme) -> Self {
        match (theme.into_theme(), &self.subject) {
            (Ok(theme), _) => self.theme = Some(theme.into()),
            (Err(_), Subject::Failed(_)) => {}
            (Err(error), _) => self.subject = Subject::Failed(error),
        }
        self
    }

    /// The language, as given or detected.
    pub fn language(&self) -> &Language {
        static TEXT: Language = Language::TEXT;
        match &self.subject {
            Subject::Listing(code) | Subject::Graph(code) => &code.language,
            Subject::Diff(sides) => &sides[1].0.language,
            Subject::Passes(history) => &history.language,
            Subject::Failed(_) => &TEXT,
        }
    }

    fn with(mut self, change: impl FnOnce(&mut Options)) -> Self {
        change(Arc::make_mut(&mut self.options));
        Self { stat: OnceLock::new(), ..self }
    }
}
