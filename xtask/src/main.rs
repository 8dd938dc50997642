//! Repository chores, run as `cargo xtask`.

use std::{fs, path::Path};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use tree_sitter_generate::{
    OptLevel, PARSER_HEADER, generate_parser_for_grammar, load_grammar_file,
};

#[derive(Parser)]
enum Chore {
    /// Generate each language's parser.c from its grammar.js
    Grammars {
        /// Write nothing, and fail if a parser is out of date
        #[arg(long)]
        check: bool,
    },
}

fn main() -> Result<()> {
    let Chore::Grammars { check } = Chore::parse();
    let languages = Path::new(env!("CARGO_MANIFEST_DIR")).join("../src/syntax/languages");

    update(&languages.join("tree_sitter/parser.h"), PARSER_HEADER, check)?;
    for entry in fs::read_dir(&languages)? {
        let grammar = entry?.path().join("grammar.js");
        if grammar.is_file() {
            let parser = generate(&grammar).with_context(|| grammar.display().to_string())?;
            update(&grammar.with_file_name("parser.c"), &parser, check)?;
        }
    }
    Ok(())
}

fn generate(grammar: &Path) -> Result<String> {
    let json = load_grammar_file(grammar, Some("native"))?;
    let (_, parser) =
        generate_parser_for_grammar(&json, Some((0, 0, 0)), OptLevel::default(), &mut Vec::new())?;
    // tree-sitter turns the C optimiser off past 300 lexer states, to save build time. Our
    // grammars are little but a lexer, so they need it on.
    Ok(parser
        .split_inclusive('\n')
        .filter(|line| !(line.starts_with("#pragma") && line.contains("optimize")))
        .collect())
}

fn update(path: &Path, contents: &str, check: bool) -> Result<()> {
    if fs::read_to_string(path).is_ok_and(|current| current == contents) {
        return Ok(());
    }
    ensure!(!check, "{} is out of date: run `cargo xtask grammars`", path.display());
    fs::write(path, contents).with_context(|| path.display().to_string())
}
