//! The ways to make a view.

use std::{
    borrow::Cow,
    fmt::{Display, Write as _},
};

use super::View;
use crate::{
    analysis::history::History,
    base::{Bounded, Error, MAX_INPUT},
    syntax::Language,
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
    of_display(language.into_language(), &text)
}

fn of_display(language: Option<Language>, text: &dyn Display) -> View {
    let mut buffer = Bounded::new(MAX_INPUT);
    match write!(buffer, "{text}") {
        Ok(()) => View::new(language, buffer.text),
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

/// What [`code`] takes as a language: a name, or a [`Language`].
pub trait IntoLanguage {
    /// The language, or `None` to detect it.
    fn into_language(self) -> Option<Language>;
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

/// What [`cprint`](crate::cprint) takes. Strings have this and not [`IrDisplay`](crate::IrDisplay), or evcxr would show every
/// string as IR.
#[diagnostic::on_unimplemented(
    note = "implement `irview::IrDisplay`, or wrap a `Display` value in `irview::code(language, value)`"
)]
pub trait Printable {
    /// What to show.
    fn to_view(&self) -> View;
}

macro_rules! print_as_code {
    ($($string:ty),*) => {$(
        impl Printable for $string {
            fn to_view(&self) -> View {
                of_display(None, self)
            }
        }
    )*};
}

print_as_code!(&str, &&str, String, &String, &&String, Cow<'_, str>, &Cow<'_, str>, Box<str>);

/// What [`passes`] takes: a log, as a string or a [`View`], or a list of pairs of
/// a name and IR.
pub trait IntoPasses {
    /// The view of the passes.
    fn into_passes(self) -> View;
}

macro_rules! from_log {
    ($($log:ty),*) => {$(
        impl IntoPasses for $log {
            fn into_passes(self) -> View {
                self.to_view().into_history()
            }
        }
    )*};
}

from_log!(&str, String, &String, View, &View);

impl<N: Display, P: Printable> IntoPasses for &[(N, P)] {
    fn into_passes(self) -> View {
        of_stages(self.iter().map(|(name, ir)| (name.to_string(), ir.to_view())).collect())
    }
}

macro_rules! from_pairs {
    ($($pairs:ty $(, const $length:ident)?;)*) => {$(
        impl<N: Display, P: Printable $(, const $length: usize)?> IntoPasses for $pairs {
            fn into_passes(self) -> View {
                self[..].into_passes()
            }
        }
    )*};
}

from_pairs! { Vec<(N, P)>; &Vec<(N, P)>; [(N, P); L], const L; &[(N, P); L], const L; }

fn of_stages(stages: Vec<(String, View)>) -> View {
    let stages = stages.into_iter().map(|(pass, view)| {
        Ok((pass, view.bare_module("on one stage of a view of passes")?.clone()))
    });
    View::of_history(stages.collect::<Result<_, _>>().and_then(History::of_stages))
}
