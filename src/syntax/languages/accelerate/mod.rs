//! Programs of the Accelerate array language, as its printer writes them.

use super::{Definition, detect::*, syntax};

pub(super) static DEFINITION: Definition = Definition {
    name: "accelerate",
    title: "Accelerate",
    aliases: &[],
    extensions: &["acc"],
    evidence,
    structure: &crate::syntax::structure::Lexicon::new("", ""),
    syntax: syntax!(tree_sitter_irview_accelerate, None),
};

fn evidence(line: &str) -> Evidence {
    let is_lambda = line.has("\\x0 ") && line.has(" -> ");
    let starts = ["let (a0, a1) =", "use (Array", "(use (Array", "(Array", "unit ("];
    if is_lambda || line.starts_with_any(&starts) || line.has_any(&["(Z :. ", "(index Z)"]) {
        STRONG
    } else if line.starts_with("let a0 =") && !line.ends_with(';') {
        WEAK
    } else {
        NONE
    }
}
