//! The words by which a printer says what its IR means, and so gets every view.

use std::fmt::Display;

use super::{Print, from_fn, label, variable};
use crate::syntax::structure::{Meaning, Tag};

/// All of a function, from its header on. `name` is what picks it, and is not printed.
///
/// ```
/// use irview::{IrDisplay, doc::*};
///
/// let body = (block_def("top"), ":", line(), "  goto ", branch_to("top"));
/// let view = Doc::of(function_def("spin", ("spin()", line(), body))).view();
/// assert!(view.cfg().to_string().contains("↺ top"));
/// ```
pub fn function_def(name: impl Display, content: impl Print) -> impl Print {
    tagged(move || Meaning::Function(name.to_string().into()), content)
}

/// The label that starts a block.
pub fn block_def(name: impl Print) -> impl Print {
    tagged(|| Meaning::Label, label(name))
}

/// The label of a block that this one branches to.
pub fn branch_to(name: impl Print) -> impl Print {
    branch_when("", name)
}

/// The same, with a word for the edge, such as `true`, which is not printed.
pub fn branch_when(condition: impl Display, name: impl Print) -> impl Print {
    tagged(move || Meaning::Branch(condition.to_string().into()), label(name))
}

/// Says that this block may go on to the next. It prints nothing.
pub fn fall_through() -> impl Print {
    branch_to("")
}

/// A value, where it is defined: as a result or as a parameter.
pub fn value_def(name: impl Print) -> impl Print {
    tagged(|| Meaning::Definition, variable(name))
}

/// A value, where it is used.
pub fn value_use(name: impl Print) -> impl Print {
    tagged(|| Meaning::Use, variable(name))
}

fn tagged(meaning: impl Fn() -> Meaning, content: impl Print) -> impl Print {
    from_fn(move |doc| {
        let (index, start, meaning) = (doc.tags.len(), doc.text.len(), meaning());
        let is_word = !matches!(meaning, Meaning::Function(_));
        doc.tags.push(Tag { bytes: start..start, meaning });
        content.print(doc);
        doc.tags[index].bytes.end = doc.text.len();
        // So `value_def(value)` can wrap a node that prints as a use.
        if is_word {
            doc.tags.truncate(index + 1);
        }
    })
}
