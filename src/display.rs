//! How values come to be shown: the [`IrDisplay`] trait and [`cprint`].

use std::{borrow::Cow, rc::Rc, sync::Arc};

use crate::{View, code, host};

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
    host::show_now(&printable.to_view());
}

/// What [`cprint`] takes. Strings have this and not [`IrDisplay`], or evcxr would show every
/// string as IR.
#[diagnostic::on_unimplemented(
    note = "implement `irview::IrDisplay`, or wrap a `Display` value in `irview::code(language, value)`"
)]
pub trait Printable {
    /// What to show.
    fn to_view(&self) -> View;
}

impl<T: IrDisplay> Printable for T {
    fn to_view(&self) -> View {
        self.view()
    }
}

macro_rules! print_as_code {
    ($($string:ty),*) => {$(
        impl Printable for $string {
            fn to_view(&self) -> View {
                code("auto", self)
            }
        }
    )*};
}

print_as_code!(&str, &&str, String, &String, &&String, Cow<'_, str>, &Cow<'_, str>, Box<str>);
