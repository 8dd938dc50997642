//! Single tokens. Each converts from a string, so a field can be given as `"%0".into()`.

use super::{
    cursor::Cursor,
    syntax::{Syntax, model, nodes},
};
use crate::{Scope, doc::*};

/// A string that is cheap to clone.
pub type Name = smol_str::SmolStr;

macro_rules! names {
    ($($(#[$doc:meta])* $name:ident: $sigil:literal, $also:literal, $word:ident;)*) => {$(
        model! {
            $(#[$doc])*
            #[derive(Eq, Hash)]
            pub struct $name(pub Name);
        }

        #[doc = concat!("Takes the name with or without a leading `", $sigil, " `.")]
        impl From<&str> for $name {
            fn from(name: &str) -> Self {
                Self(name.strip_prefix($sigil).unwrap_or(name).into())
            }
        }

        impl Print for $name {
            fn print(&self, doc: &mut Doc) {
                $word(($sigil, &*self.0)).print(doc);
            }
        }

        impl Syntax for $name {
            fn parse(cursor: &mut Cursor) -> Option<Self> {
                cursor.eat($sigil)?;
                if $sigil.is_empty() {
                    cursor.peek();
                }
                Some(Self(cursor.run($also)?.into()))
            }
        }

        nodes!($name);
    )*};
}

names! {
    /// A function or a global, without its `@`.
    Symbol: "@", b"$.", function;
    /// A basic block.
    Label: "", b"", branch_to;
}

model! {
    /// An SSA value.
    #[derive(Eq, Hash)]
    pub enum Value {
        /// A value with this name, without its `%`.
        Named(Name),
        /// `undef`
        Undef,
    }

    /// An integer of any size, or the bits of a float in hexadecimal, as it is spelt.
    pub struct Number(pub Name);

    /// A string literal. It keeps the escapes that it was parsed with.
    pub struct StringLiteral(Name);
}

/// Takes `undef`, or a name with or without its `%`.
impl From<&str> for Value {
    fn from(name: &str) -> Self {
        match name {
            "undef" => Self::Undef,
            _ => Self::Named(name.strip_prefix('%').unwrap_or(name).into()),
        }
    }
}

impl From<u32> for Value {
    fn from(number: u32) -> Self {
        Self::Named(number.to_string().into())
    }
}

impl Print for Value {
    fn print(&self, doc: &mut Doc) {
        match self {
            Self::Named(name) => value_use(("%", &**name)).print(doc),
            Self::Undef => scoped(Scope::BuiltinConstant, "undef").print(doc),
        }
    }
}

impl Syntax for Value {
    fn parse(cursor: &mut Cursor) -> Option<Self> {
        match cursor.eat("%") {
            Some(()) => Some(Self::Named(cursor.run(b"")?.into())),
            None => cursor.eat("undef").map(|()| Self::Undef),
        }
    }
}

impl Number {
    /// The bits of a float, such as `1.0f32.to_bits()`, as `float_literal` writes them.
    pub fn bits(bits: impl Into<u128>) -> Self {
        Self(format!("0x{:X}", bits.into()).into())
    }
}

impl From<i128> for Number {
    fn from(number: i128) -> Self {
        Self(number.to_string().into())
    }
}

impl Print for Number {
    fn print(&self, doc: &mut Doc) {
        number(&*self.0).print(doc);
    }
}

impl Syntax for Number {
    fn parse(cursor: &mut Cursor) -> Option<Self> {
        let is_negative = cursor.peek() == b'-';
        let start = cursor.at;
        cursor.at += usize::from(is_negative);
        cursor.byte().is_ascii_digit().then(|| cursor.run(b""))?;
        Some(Self(cursor.text[start..cursor.at].into()))
    }
}

impl Syntax for u32 {
    fn parse(cursor: &mut Cursor) -> Option<Self> {
        // `007` would not print back as it was.
        cursor.word().filter(|digits| *digits == "0" || !digits.starts_with('0'))?.parse().ok()
    }
}

impl StringLiteral {
    /// The string that this stands for, or `None` if it has an escape that Swift lacks.
    pub fn value(&self) -> Option<String> {
        let (mut value, mut rest) = (String::new(), &*self.0);
        while let Some((plain, escape)) = rest.split_once('\\') {
            value += plain;
            rest = escape.get(1..)?;
            value.push(match escape.as_bytes()[0] {
                b'0' => '\0',
                b't' => '\t',
                b'n' => '\n',
                b'r' => '\r',
                quoted @ (b'\\' | b'"' | b'\'') => quoted.into(),
                b'u' => {
                    let code;
                    (code, rest) = rest.strip_prefix('{')?.split_once('}')?;
                    char::from_u32(u32::from_str_radix(code, 16).ok()?)?
                }
                _ => return None,
            });
        }
        Some(value + rest)
    }
}

/// Escapes `value` as the Swift compiler does.
impl From<&str> for StringLiteral {
    fn from(value: &str) -> Self {
        let mut escaped = String::new();
        for c in value.chars() {
            match c {
                '\\' | '"' | '\0' | '\t' | '\n' | '\r' => escaped.extend(c.escape_debug()),
                _ if c.is_ascii_control() => escaped += &format!("\\u{{{:02X}}}", c as u32),
                _ => escaped.push(c),
            }
        }
        Self(escaped.into())
    }
}

impl Print for StringLiteral {
    fn print(&self, doc: &mut Doc) {
        string(("\"", &*self.0, "\"")).print(doc);
    }
}

impl Syntax for StringLiteral {
    fn parse(cursor: &mut Cursor) -> Option<Self> {
        Some(Self(cursor.quoted()?.into()))
    }
}

nodes!(Value, Number, StringLiteral);
