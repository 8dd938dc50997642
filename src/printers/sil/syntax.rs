//! Declares a node once, and derives its type, its parser and its printer from that.
//! Each field has a [template](super::template).

use super::cursor::Cursor;
use crate::{Error, doc::Print};

pub(super) trait Syntax: Print + Sized {
    /// May leave the cursor anywhere if it fails.
    fn parse(cursor: &mut Cursor) -> Option<Self>;
}

/// Parses all of `text` as one `T`.
pub(super) fn parse_whole<T: Syntax>(text: &str, name: &str) -> Result<T, Error> {
    let mut cursor = Cursor::new(text);
    cursor.crosses_lines = true;
    let node = cursor.attempt(T::parse);
    cursor.peek();
    cursor.check_depth()?;
    let is_done = cursor.rest().is_empty();
    node.filter(|_| is_done)
        .ok_or_else(|| Error::syntax(text, cursor.at, format!("expected a SIL {name}")))
}

/// Gives types that implement `Print` the rest of what every node can do.
macro_rules! printable {
    ($($name:ident),*) => {$(
        impl $name {
            fn doc(&self) -> $crate::doc::Doc {
                $crate::doc::Doc::of(self).language("sil")
            }
        }
        $crate::printers::tree::display_by_doc!($name);
    )*};
}

/// The same for types that implement `Syntax`, which also get `FromStr`.
macro_rules! nodes {
    ($($name:ident),*) => {$(
        $crate::sil::syntax::printable!($name);

        impl std::str::FromStr for $name {
            type Err = $crate::Error;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::sil::syntax::parse_whole(text, stringify!($name))
            }
        }
    )*};
}

/// Gives types the derives of the model.
macro_rules! model {
    ($($item:item)*) => {$(
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        $item
    )*};
}

macro_rules! print_field {
    ($value:expr, $template:literal, $doc:ident) => {{
        use $crate::sil::template::{Field, Template};
        Field::print_field($value, &const { Template::new($template) }, $doc)
    }};
}

macro_rules! parse_field {
    ($template:literal, $cursor:expr) => {{
        use $crate::sil::template::{Field, Template};
        Field::parse_field(&const { Template::new($template) }, $cursor)?
    }};
}

/// A struct whose text is its fields in order.
macro_rules! record {
    ($(#[$doc:meta])* $name:ident { $($field:ident: $type:ty = $template:literal),* $(,)? }) => {
        $crate::sil::syntax::model! {
            $(#[$doc])*
            pub struct $name {
                $(#[doc = concat!("Written as `", $template, "`.")] pub $field: $type,)*
            }
        }

        impl $crate::doc::Print for $name {
            fn print(&self, doc: &mut $crate::doc::Doc) {
                $($crate::sil::syntax::print_field!(&self.$field, $template, doc);)*
            }
        }

        impl $crate::sil::syntax::Syntax for $name {
            fn parse(cursor: &mut $crate::sil::cursor::Cursor) -> Option<Self> {
                Some(Self { $($field: $crate::sil::syntax::parse_field!($template, cursor),)* })
            }
        }

        $crate::sil::syntax::nodes!($name);
    };
}

/// An enum whose text is a variant's own word, then its fields in order. Variants joined by `|`
/// have the same fields. They are tried in order, so one whose word is `""` goes last.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($($variant:ident $word:literal)|+ $(=> $fields:tt)?,)* }) => {
        $crate::sil::syntax::choice!(@share $(#[$doc])* $name { $([$($variant $word)+] [$($fields)?])* });
    };
    (@share $(#[$doc:meta])* $name:ident { $([$($variant:ident $word:literal)+] $fields:tt)* }) => {
        $crate::sil::syntax::choice!(@each $(#[$doc])* $name { $($($variant $word $fields)+)* });
    };
    (@each $(#[$doc:meta])* $name:ident {
        $($variant:ident $word:literal [$({ $($field:ident: $type:ty = $template:literal),* $(,)? })?])*
    }) => {
        $crate::sil::syntax::model! {
            $(#[$doc])*
            #[non_exhaustive]
            pub enum $name {$(
                #[doc = concat!("`", $word, $($($template,)*)? " `")]
                $variant $({ $(#[doc = concat!("Written as `", $template, "`.")] $field: $type,)* })?,
            )*}
        }

        impl $crate::doc::Print for $name {
            fn print(&self, doc: &mut $crate::doc::Doc) {
                match self {$(
                    Self::$variant $({ $($field),* })? => {
                        const { &$crate::sil::template::Literal::new($word) }.print(doc);
                        $($($crate::sil::syntax::print_field!($field, $template, doc);)*)?
                    }
                )*}
            }
        }

        impl $crate::sil::syntax::Syntax for $name {
            fn parse(cursor: &mut $crate::sil::cursor::Cursor) -> Option<Self> {
                type Parser = fn(&mut $crate::sil::cursor::Cursor) -> Option<$name>;
                static VARIANTS: &[($crate::sil::template::Literal, Parser)] = &[$((
                    $crate::sil::template::Literal::new($word),
                    |_cursor| Some($name::$variant $({
                        $($field: $crate::sil::syntax::parse_field!($template, _cursor),)*
                    })?),
                ),)*];
                $crate::sil::syntax::parse_variant(VARIANTS, cursor)
            }
        }

        $crate::sil::syntax::nodes!($name);
    };
}

pub(super) fn parse_variant<T>(
    variants: &[(super::template::Literal, impl Fn(&mut Cursor) -> Option<T>)],
    cursor: &mut Cursor,
) -> Option<T> {
    let word = cursor.next_word();
    let mut candidates =
        variants.iter().filter(|(start, _)| start.word == word || start.word.is_empty());
    candidates.find_map(|(start, rest)| {
        cursor.attempt(|cursor| cursor.eat(start.text).and_then(|()| rest(cursor)))
    })
}

pub(super) use {choice, model, nodes, parse_field, print_field, printable, record};
