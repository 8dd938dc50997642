//! The words and layouts that printers are written in.

use super::{Doc, Items, MarkKind, Print};
use crate::Scope;

/// A part of a document that a closure writes, for what the other functions cannot say.
pub fn from_fn(write: impl Fn(&mut Doc)) -> impl Print {
    struct FromFn<F>(F);
    impl<F: Fn(&mut Doc)> Print for FromFn<F> {
        #[inline]
        fn print(&self, doc: &mut Doc) {
            self.0(doc);
        }
    }
    FromFn(write)
}

/// Gives `scope` to the text in `content` that has none of its own.
pub fn scoped(scope: Scope, content: impl Print) -> impl Print {
    from_fn(move |doc| {
        let outer = doc.scope;
        if !doc.is_in_token {
            doc.scope = Some(scope);
        }
        content.print(doc);
        doc.scope = outer;
    })
}

/// Gives `scope` to all the text in `content`, even what has a scope of its own.
pub fn token(scope: Scope, content: impl Print) -> impl Print {
    scoped(
        scope,
        from_fn(move |doc| {
            let outer = std::mem::replace(&mut doc.is_in_token, true);
            content.print(doc);
            doc.is_in_token = outer;
        }),
    )
}

macro_rules! words {
    ($($name:ident = $scope:ident,)*) => {$(
        #[doc = concat!("Text in [`Scope::", stringify!($scope), "`].")]
        pub fn $name(content: impl Print) -> impl Print {
            scoped(Scope::$scope, content)
        }
    )*};
}

words! {
    attribute = Attribute,
    comment = Comment,
    constant = Constant,
    function = Function,
    keyword = Keyword,
    label = Label,
    number = Number,
    operator = Operator,
    string = String,
    type_name = Type,
    variable = Variable,
}

/// A hard line: it always breaks, and so do the layouts around it.
pub fn line() -> impl Print {
    from_fn(Doc::push_hard_line)
}

/// Indents the lines that start inside `content` by `columns` more.
///
/// ```
/// use irview::doc::*;
///
/// let block = ("loop {", indent(4, (line(), lines(["a", "b"]))), line(), "}");
/// assert_eq!(Doc::of(block).to_string(), "loop {\n    a\n    b\n}");
/// ```
pub fn indent(columns: u16, content: impl Print) -> impl Print {
    from_fn(move |doc| {
        doc.push_mark(MarkKind::Indent(columns.into()));
        content.print(doc);
        doc.push_mark(MarkKind::End);
    })
}

/// The items with `separator` between them. It adds no place to break.
pub fn join(items: impl Items, separator: impl Print) -> impl Print {
    from_fn(move |doc| {
        let mut is_first = true;
        items.each(&mut |item| {
            if !std::mem::take(&mut is_first) {
                separator.print(doc);
            }
            item.print(doc);
        });
    })
}

/// Each item on a line of its own.
pub fn lines(items: impl Items) -> impl Print {
    join(items, line())
}

/// The items with spaces between them if they fit, or else one under another.
pub fn sep(items: impl Items) -> impl Print {
    group(join(items, soft_line(" ")))
}

/// The items side by side if they fit, or else one under another.
pub fn cat(items: impl Items) -> impl Print {
    group(join(items, soft_line("")))
}

/// `head`, a space and `body` if they fit, or else `body` under `head`, two columns in.
pub fn hang(head: impl Print, body: impl Print) -> impl Print {
    group((head, indent(2, (soft_line(" "), body))))
}

/// The items between `open` and `close`, with commas, laid out as by [`sep`].
pub fn list(open: impl Print, items: impl Items, close: impl Print) -> impl Print {
    (open, group(join(items, (",", soft_line(" ")))), close)
}

/// `content` in parentheses.
pub fn parens(content: impl Print) -> impl Print {
    ("(", content, ")")
}

/// Its own soft lines all break or none do, and they line up with where it starts.
fn group(content: impl Print) -> impl Print {
    from_fn(move |doc| doc.push_group(|doc| content.print(doc)))
}

fn soft_line(flat: &'static str) -> impl Print {
    from_fn(move |doc| doc.push_break(flat))
}

/// `text` exactly as it is, highlighted by the grammar of the document's language as if it
/// followed `context` on a line.
#[cfg(feature = "sil")]
pub(crate) fn quote(context: &'static str, text: &str) -> impl Print {
    from_fn(move |doc| {
        let (start, outer) = (doc.text.len(), doc.scope.take());
        // Its line breaks stay in the text, so that its lines keep their own indentation.
        doc.push_word(text);
        doc.scope = outer;
        doc.quotes.push(super::Quote { context, range: start..doc.text.len() });
    })
}
