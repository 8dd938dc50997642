//! The rules of `docs/architecture.md`, checked on the source.

use std::{fs, path::Path};

/// Lowest first.
const LAYERS: [&str; 9] =
    ["base", "syntax", "model", "analysis", "page", "view", "host", "printers", "callers"];

/// Each Rust file under `folder`, with its code. Comments and unit tests are left out.
fn sources(folder: &Path) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(sources(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&path).unwrap();
            let code = text.lines().take_while(|line| *line != "#[cfg(test)]");
            let code: Vec<_> = code.filter(|line| !line.trim_start().starts_with("//")).collect();
            found.push((path.display().to_string(), code.join("\n")));
        }
    }
    found
}

fn layer(name: &str) -> Vec<(String, String)> {
    sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(name))
}

/// The first name of each path that starts with `crate::`.
fn imports(code: &str) -> Vec<&str> {
    let mut imports = Vec::new();
    for path in code.split("crate::").skip(1) {
        let mut depth = 0;
        let mut starts = vec![usize::from(path.starts_with('{'))];
        for (at, c) in path.char_indices().take_while(|_| path.starts_with('{')) {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (depth, c) {
                (0, _) => break,
                (1, ',') => starts.push(at + 1),
                _ => {}
            }
        }
        for start in starts {
            let mut words = path[start..].trim_start().split(|c: char| !c.is_alphanumeric());
            imports.extend(words.next().filter(|word| !word.is_empty()));
        }
    }
    imports
}

#[test]
fn no_import_runs_upwards() {
    assert_eq!(imports("use crate::{a::{b, c}, D,\n}; crate::e::f(g, h)"), ["a", "D", "e"]);
    // The last two are users of the public API, which the root exports. The others may not go through it.
    for (path, code) in layer("printers") {
        let callers = ["callers", "cells", "export", "Source", "open"];
        assert!(imports(&code).iter().all(|import| !callers.contains(import)), "{path}");
    }
    for (level, name) in LAYERS[..LAYERS.len() - 2].iter().enumerate() {
        for (path, code) in layer(name) {
            for import in imports(&code) {
                assert!(LAYERS[..=level].contains(&import), "{path} uses crate::{import}");
            }
        }
    }
}

#[test]
fn the_environment_is_read_only_at_the_edge() {
    for (path, code) in LAYERS[..6].iter().flat_map(|name| layer(name)) {
        for effect in ["env::var", "stdout()", "stderr()", "println!", "anstyle_query"] {
            assert!(!code.contains(effect), "{path} has {effect}");
        }
    }
}

#[test]
fn markup_stays_in_the_page() {
    for (path, code) in ["model", "analysis", "view"].into_iter().flat_map(layer) {
        for markup in ["<span", "<pre", "<div", "\\x1b", "is_html"] {
            assert!(!code.contains(markup), "{path} has {markup}");
        }
    }
}
