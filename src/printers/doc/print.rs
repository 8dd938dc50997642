//! The two traits that documents are made of, and their impls for standard types.

use std::{
    borrow::Cow,
    fmt::{self, Write},
    iter,
    rc::Rc,
    sync::Arc,
};

use super::Doc;
use crate::Error;

/// Something that can go into a [`Doc`].
///
/// Strings and numbers are plain text. Tuples, slices and options are their parts side by side.
pub trait Print {
    /// Appends this to `doc`.
    fn print(&self, doc: &mut Doc);
}

/// The items of a list: a tuple, a slice, an array, a `Vec`, or `iterator.map(…)`.
pub trait Items {
    /// Calls `visit` with each item in turn.
    fn each(&self, visit: &mut dyn FnMut(&dyn Print));
}

/// A line break in the text is a hard line.
impl Print for str {
    #[inline]
    fn print(&self, doc: &mut Doc) {
        doc.push_text(self);
    }
}

impl Print for fmt::Arguments<'_> {
    fn print(&self, doc: &mut Doc) {
        struct Writer<'a>(&'a mut Doc);
        impl Write for Writer<'_> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                self.0.push_text(text);
                if self.0.error.is_some() { Err(fmt::Error) } else { Ok(()) }
            }
        }
        if Writer(doc).write_fmt(*self).is_err() {
            doc.fail(Error::Display);
        }
    }
}

macro_rules! print_as_displayed {
    ($($type:ty),*) => {$(
        impl Print for $type {
            fn print(&self, doc: &mut Doc) {
                format_args!("{self}").print(doc);
            }
        }
    )*};
}

print_as_displayed!(bool, char, f32, f64);

macro_rules! print_integers {
    ($($type:ty),*) => {$(
        impl Print for $type {
            fn print(&self, doc: &mut Doc) {
                doc.push_word(itoa::Buffer::new().format(*self));
            }
        }
    )*};
}

print_integers!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize);

macro_rules! print_through {
    ($(impl[$($generics:tt)*] $type:ty;)*) => {$(
        impl<$($generics)*> Print for $type {
            #[inline]
            fn print(&self, doc: &mut Doc) {
                (**self).print(doc);
            }
        }
    )*};
}

print_through! {
    impl[] String;
    impl[] Cow<'_, str>;
    impl[T: Print] Vec<T>;
    impl[T: Print + ?Sized] &T;
    impl[T: Print + ?Sized] Box<T>;
    impl[T: Print + ?Sized] Rc<T>;
    impl[T: Print + ?Sized] Arc<T>;
}

impl<T: Print> Print for [T] {
    fn print(&self, doc: &mut Doc) {
        for part in self {
            part.print(doc);
        }
    }
}

impl<T: Print> Print for Option<T> {
    fn print(&self, doc: &mut Doc) {
        self.as_slice().print(doc);
    }
}

impl<T: Print> Items for [T] {
    fn each(&self, visit: &mut dyn FnMut(&dyn Print)) {
        for item in self {
            visit(item);
        }
    }
}

impl<T: Print> Items for Vec<T> {
    fn each(&self, visit: &mut dyn FnMut(&dyn Print)) {
        self[..].each(visit);
    }
}

impl<T: Print, const N: usize> Items for [T; N] {
    fn each(&self, visit: &mut dyn FnMut(&dyn Print)) {
        self[..].each(visit);
    }
}

impl<T: Items + ?Sized> Items for &T {
    fn each(&self, visit: &mut dyn FnMut(&dyn Print)) {
        (**self).each(visit);
    }
}

impl<I, F> Items for iter::Map<I, F>
where
    Self: Iterator<Item: Print> + Clone,
{
    fn each(&self, visit: &mut dyn FnMut(&dyn Print)) {
        for item in self.clone() {
            visit(&item);
        }
    }
}

macro_rules! tuples {
    () => {};
    ($($part:ident)+) => {
        #[expect(non_snake_case)]
        impl<$($part: Print),+> Print for ($($part,)+) {
            #[inline]
            fn print(&self, doc: &mut Doc) {
                let ($($part,)+) = self;
                $($part.print(doc);)+
            }
        }

        #[expect(non_snake_case)]
        impl<$($part: Print),+> Items for ($($part,)+) {
            fn each(&self, visit: &mut dyn FnMut(&dyn Print)) {
                let ($($part,)+) = self;
                $(visit($part);)+
            }
        }

        tuples!(@shorter $($part)+);
    };
    (@shorter $first:ident $($rest:ident)*) => {
        tuples!($($rest)*);
    };
}

tuples!(A B C D E F G H I J K L);
