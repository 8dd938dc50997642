//! Compiles the generated parser in each language's folder.

use std::{fs, io, path::Path};

/// The languages behind the feature `all-languages`.
const OPTIONAL: [&str; 3] = ["gimple", "jaxpr", "objdump"];

fn main() -> io::Result<()> {
    let languages = Path::new("src/syntax/languages");
    let mut parsers = Vec::new();
    for entry in fs::read_dir(languages)? {
        parsers.push(entry?.path().join("parser.c"));
    }
    let is_wanted = |parser: &Path| {
        cfg!(feature = "all-languages")
            || !OPTIONAL.iter().any(|own| parser.starts_with(languages.join(own)))
    };
    parsers.retain(|parser| parser.is_file() && is_wanted(parser));
    parsers.sort();

    println!("cargo::rerun-if-changed={}", languages.display());
    cc::Build::new()
        .std("c11")
        // Higher levels take twice as long in every `:dep`, for 3% more speed.
        .opt_level(1)
        .include(languages)
        .files(parsers)
        .warnings(false)
        .compile("irview_grammars");
    Ok(())
}
