//! Templates: one string that says both how a field is printed and how it is parsed.
//!
//! | Field | Template | Stands for |
//! |---|---|---|
//! | a node | `" to {}"` | the node, in place of `{}` |
//! | `Option` | `", {}"` | the same, or nothing at all |
//! | `bool` | `" [take]"` | the text, or nothing |
//! | `Vec` | `"({, })"` | the items, with what is in the braces between them |
//! | `Vec` | `"<{, }>?"` | the same, or nothing at all if it is empty |
//!
//! Spaces are printed as written, and are optional when parsing.

use super::{
    cursor::{Cursor, is_word_byte},
    syntax::Syntax,
};
use crate::{Scope, doc::*};

pub(super) struct Template {
    before: Literal,
    separator: &'static str,
    after: Literal,
    is_optional: bool,
}

impl Template {
    pub const fn new(template: &'static str) -> Self {
        let is_optional = matches!(template.as_bytes(), [.., b'?']);
        let (template, _) = template.split_at(template.len() - is_optional as usize);
        let (before, rest) = split_around(template, b'{');
        let (separator, after) = split_around(rest, b'}');
        Self { before: Literal::new(before), separator, after: Literal::new(after), is_optional }
    }

    fn print(&self, content: impl Print, doc: &mut Doc) {
        (&self.before, content, &self.after).print(doc);
    }

    fn parse<T>(
        &self,
        cursor: &mut Cursor,
        content: impl FnOnce(&mut Cursor) -> Option<T>,
    ) -> Option<T> {
        cursor.attempt(|cursor| {
            cursor.eat(self.before.text)?;
            let content = content(cursor)?;
            cursor.eat(self.after.text).map(|()| content)
        })
    }
}

const fn split_around(text: &'static str, delimiter: u8) -> (&'static str, &'static str) {
    let mut at = 0;
    while at < text.len() && text.as_bytes()[at] != delimiter {
        at += 1;
    }
    let (before, rest) = text.split_at(at);
    (before, rest.split_at(!rest.is_empty() as usize).1)
}

/// Fixed text: punctuation, at most one word, more punctuation, and perhaps a type's `$`.
pub(super) struct Literal {
    pub text: &'static str,
    /// The word, without a `[` or an `@` before it.
    pub word: &'static str,
    parts: [&'static str; 4],
    scope: Scope,
}

impl Literal {
    pub const fn new(text: &'static str) -> Self {
        let has_dollar = matches!(text.as_bytes(), [.., b'$']);
        let (body, dollar) = text.split_at(text.len() - has_dollar as usize);
        let bytes = body.as_bytes();
        let mut start = 0;
        while start < bytes.len() && !is_word_byte(bytes[start]) {
            start += 1;
        }
        let mut end = start;
        while end < bytes.len() && is_word_byte(bytes[end]) {
            end += 1;
        }
        let word = body.split_at(end).0.split_at(start).1;

        let is_attribute = start > 0 && matches!(bytes[start - 1], b'[' | b'@');
        let closes = end < bytes.len() && bytes[end] == b']';
        let (head, after) = body.split_at(end + closes as usize);
        let (before, token) = head.split_at(start - is_attribute as usize);
        let scope = match word.as_bytes() {
            _ if is_attribute => Scope::Attribute,
            b"name" | b"argno" => Scope::Metadata,
            _ => Scope::Keyword,
        };
        Self { text, word, parts: [before, token, after, dollar], scope }
    }
}

impl Print for Literal {
    fn print(&self, doc: &mut Doc) {
        let scopes = [None, Some(self.scope), None, Some(Scope::Type)];
        for (part, scope) in self.parts.into_iter().zip(scopes).filter(|(part, _)| !part.is_empty())
        {
            match scope {
                Some(scope) => scoped(scope, part).print(doc),
                None => part.print(doc),
            }
        }
    }
}

pub(super) trait Field: Sized {
    fn print_field(&self, template: &Template, doc: &mut Doc);
    fn parse_field(template: &Template, cursor: &mut Cursor) -> Option<Self>;
}

impl<T: Syntax> Field for T {
    fn print_field(&self, template: &Template, doc: &mut Doc) {
        template.print(self, doc);
    }

    fn parse_field(template: &Template, cursor: &mut Cursor) -> Option<Self> {
        template.parse(cursor, T::parse)
    }
}

impl<T: Syntax> Field for Option<T> {
    fn print_field(&self, template: &Template, doc: &mut Doc) {
        if let Some(node) = self {
            node.print_field(template, doc);
        }
    }

    fn parse_field(template: &Template, cursor: &mut Cursor) -> Option<Self> {
        Some(T::parse_field(template, cursor))
    }
}

impl Field for bool {
    fn print_field(&self, template: &Template, doc: &mut Doc) {
        self.then_some(&template.before).print(doc);
    }

    fn parse_field(template: &Template, cursor: &mut Cursor) -> Option<Self> {
        Some(cursor.eat(template.before.text).is_some())
    }
}

impl<T: Syntax> Field for Vec<T> {
    fn print_field(&self, template: &Template, doc: &mut Doc) {
        if !(template.is_optional && self.is_empty()) {
            template.print(join(self, template.separator), doc);
        }
    }

    fn parse_field(template: &Template, cursor: &mut Cursor) -> Option<Self> {
        let items = template.parse(cursor, |cursor| {
            let items = cursor.separated(template.separator, T::parse);
            // Taking `()` for an absent list would lose its tokens.
            (!(template.is_optional && items.is_empty())).then_some(items)
        });
        items.or(template.is_optional.then(Vec::new))
    }
}
