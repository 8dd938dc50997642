//! Source languages, with their published grammars. They are never detected from content.

use std::sync::OnceLock;

use super::{Definition, Syntax, detect::NONE, tvmscript::structure::Python};
use crate::syntax::{highlight::Unit, structure::Lexicon};

static BRACED: Lexicon = Lexicon::laid_out("//");

macro_rules! published {
    ($static:ident: $name:literal, $title:literal, $aliases:expr, $extensions:expr, $structure:expr, $grammar:ident::$query:ident) => {
        pub(super) static $static: Definition = Definition {
            name: $name,
            title: $title,
            aliases: &$aliases,
            extensions: &$extensions,
            evidence: |_| NONE,
            structure: &$structure,
            syntax: {
                static SYNTAX: Syntax = Syntax {
                    parser: $grammar::LANGUAGE,
                    query: $grammar::$query,
                    unit: Unit::Document,
                    compiled: OnceLock::new(),
                };
                Some(&SYNTAX)
            },
        };
    };
}

// C's grammar is close enough for the few lines of C++ that go to a compiler in a cell.
published!(C: "c", "C", ["cpp", "c++", "cuda"], ["c", "h"], BRACED, tree_sitter_c::HIGHLIGHT_QUERY);
// `.py` goes to TVMScript, whose grammar reads other Python well too.
published!(PYTHON: "python", "Python", [], [], Python, tree_sitter_python::HIGHLIGHTS_QUERY);
published!(RUST: "rust", "Rust", [], ["rs"], BRACED, tree_sitter_rust::HIGHLIGHTS_QUERY);
