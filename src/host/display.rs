//! How values come to be shown: the [`IrDisplay`] trait and [`cprint`].

use std::{rc::Rc, sync::Arc};

use crate::{
    syntax::Language,
    view::{IntoLanguage, Printable, View},
};

/// A value that can be shown as IR: as HTML in a notebook, in colour in a terminal.
///
/// With the trait in scope, evcxr displays such a value when it ends a cell.
///
/// ```
/// use irview::{IrDisplay, View};
///
/// struct Constant(i32);
///
/// impl IrDisplay for Constant {
///     fn view(&self) -> View {
///         irview::code("llvm", format_args!("ret i32 {}", self.0))
///     }
/// }
///
/// irview::cprint(Constant(42));
/// ```
pub trait IrDisplay {
    /// What to show.
    fn view(&self) -> View;

    /// Shows the value. evcxr calls this on a cell's last expression.
    fn evcxr_display(&self) {
        self.view().evcxr_display();
    }
}

impl IrDisplay for View {
    fn view(&self) -> View {
        self.clone()
    }
}

macro_rules! display_through {
    ($($pointer:ty),*) => {$(
        impl<T: IrDisplay + ?Sized> IrDisplay for $pointer {
            fn view(&self) -> View {
                (**self).view()
            }
        }
    )*};
}

display_through!(&T, &mut T, Box<T>, Rc<T>, Arc<T>);

/// Shows IR now: as HTML in a notebook, in colour in a terminal, as plain text in a pipe.
///
/// It takes any [`IrDisplay`] value, or a string, whose language is detected. Pass a reference
/// to keep the value.
///
/// ```
/// let script = String::from("@T.prim_func\ndef main(): ...");
/// irview::cprint(&script);
/// irview::cprint(irview::code("tvmscript", &script).theme("dark"));
/// ```
pub fn cprint(printable: impl Printable) {
    super::show_now(&printable.to_view());
}

impl<T: IrDisplay> Printable for T {
    fn to_view(&self) -> View {
        self.view()
    }
}

impl<S: AsRef<str>> IntoLanguage for S {
    fn into_language(self) -> Option<Language> {
        let name = self.as_ref();
        if name.is_empty() || name.eq_ignore_ascii_case("auto") {
            return None;
        }
        #[cfg(feature = "language-files")]
        match Language::find(name) {
            Ok(Some(language)) => return Some(language),
            Ok(None) => {}
            Err(error) => super::warn_once(error.to_string()),
        }
        Some(Language::named(name).unwrap_or_else(|| {
            let known: Vec<_> = Language::all().map(|known| known.name().to_owned()).collect();
            super::warn_once(format!(
                "unknown language `{name}`, shown as plain text; the known ones are {}",
                known.join(", ")
            ));
            Language::TEXT
        }))
    }
}
