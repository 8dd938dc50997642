//! Parsing and printing types.

use super::{
    Name, Qualifier, TupleElement, Type, TypeAttribute, TypeKind,
    cursor::Cursor,
    syntax::{Syntax, nodes, parse_field, print_field},
};
use crate::doc::*;

impl Print for Type {
    fn print(&self, doc: &mut Doc) {
        match self.kind() {
            TypeKind::Named(name) => type_name(&**name).print(doc),
            TypeKind::Member(base, name) => doc.put((base, ".", type_name(&**name))),
            TypeKind::Specialized(base, arguments) => {
                doc.put((base, "<", join(arguments, ", "), ">"))
            }
            TypeKind::Address(pointee) => doc.put((type_name("*"), pointee)),
            TypeKind::Optional(wrapped) => doc.put((wrapped, "?")),
            TypeKind::Attributed(attribute, ty) => doc.put((attribute, " ", ty)),
            TypeKind::Qualified(qualifier, ty) => doc.put((qualifier, " ", ty)),
            TypeKind::Tuple(elements) => doc.put(parens(join(elements, ", "))),
            TypeKind::Function { parameters, effects, result, substitutions } => {
                doc.put(from_fn(|doc| {
                    print_field!(parameters, "({, })", doc);
                    print_field!(effects, " { }?", doc);
                    print_field!(result, " -> {}", doc);
                    print_field!(substitutions, " for <{, }>?", doc);
                }))
            }
            TypeKind::Generic { parameters, requirements, body } => doc.put(from_fn(|doc| {
                doc.put(("<", join(parameters.iter().map(|name| type_name(&**name)), ", ")));
                print_field!(requirements, " where {, }?", doc);
                // The compiler runs the parameters of nested generic contexts together.
                doc.put((
                    if matches!(body.kind(), TypeKind::Generic { .. }) { ">" } else { "> " },
                    body,
                ));
            })),
            TypeKind::Box { fields, substitutions } => doc.put(from_fn(|doc| {
                doc.put("{");
                print_field!(fields, " {, }?", doc);
                doc.put(" }");
                print_field!(substitutions, " <{, }>?", doc);
            })),
            TypeKind::Unknown(text) => doc.put(quote("0 $", text)),
        }
    }
}

impl Syntax for Type {
    fn parse(cursor: &mut Cursor) -> Option<Self> {
        cursor.nested(|cursor| {
            let kind = match cursor.peek() {
                b'*' => TypeKind::Address(parse_field!("*{}", cursor)),
                b'@' => TypeKind::Attributed(TypeAttribute::parse(cursor)?, Self::parse(cursor)?),
                b'<' => generic(cursor)?,
                b'{' => {
                    cursor.eat("{")?;
                    let fields = parse_field!("{, }", cursor);
                    cursor.eat("}")?;
                    TypeKind::Box { fields, substitutions: parse_field!("<{, }>?", cursor) }
                }
                b'(' => return tuple_or_function(cursor),
                first => match first.is_ascii_lowercase().then(|| cursor.attempt(Qualifier::parse))
                {
                    Some(Some(qualifier)) => TypeKind::Qualified(qualifier, Self::parse(cursor)?),
                    _ => return suffixes(TypeKind::Named(path(cursor)?).into(), cursor),
                },
            };
            Some(kind.into())
        })
    }
}

/// `Builtin.Int64`, without any spaces that it was written with.
fn path(cursor: &mut Cursor) -> Option<Name> {
    let start = cursor.word().map(|first| cursor.at - first.len())?;
    while cursor.attempt(|cursor| cursor.eat(".").and_then(|()| cursor.word())).is_some() {}
    let path = &cursor.text[start..cursor.at];
    Some(if path.contains(char::is_whitespace) {
        path.split_whitespace().collect()
    } else {
        path.into()
    })
}

fn generic(cursor: &mut Cursor) -> Option<TypeKind> {
    cursor.eat("<")?;
    let parameters = cursor.separated(",", |cursor| cursor.word().map(Name::from));
    let requirements = parse_field!("where {, }?", cursor);
    Some(TypeKind::Generic { parameters, requirements, body: parse_field!(">{}", cursor) })
}

fn tuple_or_function(cursor: &mut Cursor) -> Option<Type> {
    let parameters = parse_field!("({, })", cursor);
    let arrow = cursor.attempt(|cursor| {
        let effects = parse_field!("{ }?", cursor);
        cursor.eat("->").map(|()| effects)
    });
    let Some(effects) = arrow else { return suffixes(TypeKind::Tuple(parameters).into(), cursor) };
    let result = Type::parse(cursor)?;
    let substitutions = parse_field!("for <{, }>?", cursor);
    Some(TypeKind::Function { parameters, effects, result, substitutions }.into())
}

fn suffixes(base: Type, cursor: &mut Cursor) -> Option<Type> {
    let end = cursor.at;
    let kind = match cursor.peek() {
        b'<' => TypeKind::Specialized(base, parse_field!("<{, }>", cursor)),
        b'.' => TypeKind::Member(base, cursor.eat(".").and_then(|()| cursor.word())?.into()),
        b'?' => cursor.eat("?").map(|()| TypeKind::Optional(base))?,
        _ => {
            cursor.at = end;
            return Some(base);
        }
    };
    cursor.nested(|cursor| suffixes(kind.into(), cursor))
}

impl Print for TupleElement {
    fn print(&self, doc: &mut Doc) {
        (self.label.as_deref().map(|label| (label, ": ")), &self.ty).print(doc);
    }
}

impl Syntax for TupleElement {
    fn parse(cursor: &mut Cursor) -> Option<Self> {
        let label = cursor.attempt(|cursor| {
            let label = cursor.word()?;
            cursor.eat(":").map(|()| label.into())
        });
        Some(Self { label, ty: Type::parse(cursor)? })
    }
}

nodes!(Type, TupleElement);
