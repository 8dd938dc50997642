//! Values, as Haskell's `show` writes them.

use super::{
    ast::{Array, SliceEntry, Type, Value},
    float,
};
use crate::{Error, Scope, doc::*};

const MAX_ELEMENTS: usize = 1000;

const CONTROL_NAMES: [&str; 32] = [
    "NUL", "SOH", "STX", "ETX", "EOT", "ENQ", "ACK", "a", "b", "t", "n", "v", "f", "r", "SO", "SI",
    "DLE", "DC1", "DC2", "DC3", "DC4", "NAK", "SYN", "ETB", "CAN", "EM", "SUB", "ESC", "FS", "GS",
    "RS", "US",
];

pub(super) fn constructor(name: &str) -> impl Print {
    scoped(Scope::Constructor, name)
}

pub(super) fn builtin_constant(name: &str) -> impl Print {
    scoped(Scope::BuiltinConstant, name)
}

pub(super) fn short_tuple(length: usize) -> Error {
    Error::InvalidTree(format!("a tuple needs at least 2 components, but this one has {length}"))
}

impl Print for Value {
    fn print(&self, doc: &mut Doc) {
        match self {
            Self::Int(n) | Self::Int64(n) => doc.put(number(n)),
            Self::Int8(n) => doc.put(number(n)),
            Self::Int16(n) => doc.put(number(n)),
            Self::Int32(n) => doc.put(number(n)),
            Self::Word(n) | Self::Word64(n) => doc.put(number(n)),
            Self::Word8(n) => doc.put(number(n)),
            Self::Word16(n) => doc.put(number(n)),
            Self::Word32(n) => doc.put(number(n)),
            Self::Float(x) => doc.put(number(float::show(*x))),
            Self::Double(x) => doc.put(number(float::show(*x))),
            Self::Bool(truth) => doc.put(builtin_constant(if *truth { "True" } else { "False" })),
            Self::Char(c) => doc.put(string(quote(&[*c], '\''))),
            Self::Tuple(parts) if parts.len() == 1 => doc.fail(short_tuple(1)),
            Self::Tuple(parts) => doc.put(parens(join(&**parts, ","))),
            Self::Shape(extents) => doc.put(snoc_list("Z", extents, |n, doc| doc.put(number(n)))),
            Self::Slice(entries) => {
                let (root, entries) = slice_parts(entries);
                doc.put(snoc_list(root, entries, |entry, doc| match entry {
                    SliceEntry::All => doc.put(constructor("All")),
                    SliceEntry::Fixed(n) => doc.put(number(n)),
                    SliceEntry::Any => {
                        doc.fail(Error::InvalidTree("`Any` can only start a slice".into()));
                    }
                }));
            }
        }
    }
}

/// Whether the value needs parentheses as an argument.
pub(super) fn is_compound(value: &Value) -> bool {
    match value {
        Value::Int(n) | Value::Int64(n) => *n < 0,
        Value::Int8(n) => *n < 0,
        Value::Int16(n) => *n < 0,
        Value::Int32(n) => *n < 0,
        Value::Float(x) => x.is_sign_negative() && !x.is_nan(),
        Value::Double(x) => x.is_sign_negative() && !x.is_nan(),
        Value::Shape(extents) => !extents.is_empty(),
        Value::Slice(entries) => !slice_parts(entries).1.is_empty(),
        _ => false,
    }
}

fn slice_parts(entries: &[SliceEntry]) -> (&'static str, &[SliceEntry]) {
    entries.strip_prefix(&[SliceEntry::Any]).map_or(("Z", entries), |rest| ("Any", rest))
}

/// `((Z :. 2) :. 3) :. 4`
fn snoc_list<T>(root: &str, entries: &[T], print: impl Fn(&T, &mut Doc)) -> impl Print {
    from_fn(move |doc| {
        doc.put(("(".repeat(entries.len().saturating_sub(1)), constructor(root)));
        for (index, entry) in entries.iter().enumerate() {
            doc.put(((index > 0).then_some(")"), " ", operator(":."), " "));
            print(entry, doc);
        }
    })
}

/// An array's first elements, as a list or a string.
pub(super) fn data(array: &Array) -> impl Print {
    from_fn(move |doc| {
        let shown = &array.data[..array.data.len().min(MAX_ELEMENTS)];
        if array.elem == Type::Char {
            let chars = shown.iter().map(|value| match value {
                Value::Char(c) => Some(*c),
                _ => None,
            });
            match chars.collect::<Option<Vec<_>>>() {
                Some(chars) => doc.put(string(quote(&chars, '"'))),
                None => {
                    doc.fail(Error::InvalidTree("an array of Char holds something else".into()))
                }
            }
        } else {
            doc.put(("[", join(shown, ","), "]"));
        }
        if shown.len() < array.data.len() {
            doc.put((" ", comment(("{truncated at ", MAX_ELEMENTS, " elements}"))));
        }
    })
}

fn quote(chars: &[char], quote: char) -> String {
    let mut out = String::from(quote);
    for (index, &c) in chars.iter().enumerate() {
        match c {
            '\0'..='\x1f' => out.extend(["\\", CONTROL_NAMES[c as usize]]),
            '\x7f' => out += "\\DEL",
            '\u{80}'.. => out += &format!("\\{}", c as u32),
            _ if c == '\\' || c == quote => out.extend(['\\', c]),
            _ => out.push(c),
        }
        // The empty escape keeps the next character from being read as part of this one.
        if matches!((c, chars.get(index + 1)), ('\u{80}'.., Some('0'..='9')) | ('\x0e', Some('H')))
        {
            out += "\\&";
        }
    }
    out.push(quote);
    out
}
