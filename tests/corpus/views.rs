use irview::{Format, code, diff, passes};

use crate::folder;

#[test]
fn every_llvm_definition_is_a_function() {
    for (path, text) in folder("llvm") {
        let found = code("llvm", &text).outline().to_string().lines().count();
        assert_eq!(
            found,
            text.lines().filter(|line| line.starts_with("define ")).count(),
            "{path:?}"
        );
    }
}

/// Adds 1,000 to each number that directly follows one of the `prefixes`, outside strings.
fn renumber(text: &str, prefixes: &[&str]) -> String {
    let mut out = String::new();
    for line in text.split_inclusive('\n') {
        let (mut rest, mut is_quoted) = (line, false);
        while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
            let end = rest[start..]
                .find(|c: char| !c.is_ascii_digit())
                .map_or(rest.len(), |length| start + length);
            is_quoted ^= rest[..start].matches('"').count() % 2 == 1;
            out += &rest[..start];
            let is_word = |c: char| c.is_alphanumeric() || c == '_';
            let is_name = prefixes.iter().any(|prefix| {
                out.strip_suffix(prefix).is_some_and(|before| !before.ends_with(is_word))
            });
            let is_renumbered = is_name && !is_quoted && !rest[end..].starts_with(is_word);
            out.extend([if is_renumbered { "1000" } else { "" }, &rest[start..end]]);
            rest = &rest[end..];
        }
        out += rest;
    }
    out
}

#[test]
fn renumbering_a_large_file_is_no_change() {
    let cases: [(_, &[_]); 5] = [
        ("llvm", &["!", "#"]),
        ("mlir", &["%", "^bb"]),
        ("sil", &["%", "bb"]),
        ("mir", &["bb"]),
        ("spirv", &["%"]),
    ];
    for (language, prefixes) in cases {
        let (_, text) =
            folder(language).find(|(path, _)| path.file_stem().unwrap() == "large").unwrap();
        let view = diff(code(language, &text), code(language, renumber(&text, prefixes)));
        assert!(view.stat().unwrap().is_empty(), "{language}: {:.2000}", view.to_string());
        assert!(view.exact().stat().unwrap().added > 100, "{language}");
    }
}

#[test]
fn the_first_function_of_each_file_has_a_graph() {
    for language in ["llvm", "mlir", "sil", "mir", "clif"] {
        for (path, text) in folder(language) {
            let outline = code(language, &text).outline().to_string();
            let Some((_, name)) = outline.lines().next().unwrap().rsplit_once("  ") else {
                assert_eq!(outline, "No function has a body here.\n");
                continue;
            };
            // Compilers' own tests may have several functions of one name.
            let svg = code(language, &text).function(format!("{name}#1")).cfg().render(Format::Svg);
            assert!(svg.starts_with("<svg"), "{path:?}: {svg}");
        }
    }
}

#[test]
fn every_dump_is_listed_and_none_is_taken_for_other_text() {
    for (path, log) in folder("passes") {
        let view = passes(&log).all();
        let after = log
            .lines()
            .filter(|line| line.contains("IR Dump After") || line.starts_with("After Running"));
        assert!(view.steps().unwrap().len() >= after.count(), "{path:?}");
        let shown = view.to_string();
        assert!(!shown.contains("Other output") && !shown.contains("The log "), "{path:?}");
    }
}

#[test]
fn module_scope_changes_no_verdict() {
    let changed = |name: &str| {
        let (_, log) = folder("passes").find(|(path, _)| path.ends_with(name)).unwrap();
        passes(log)
            .steps()
            .unwrap()
            .into_iter()
            .map(|step| (step.index, step.unit, step.stat))
            .collect::<Vec<_>>()
    };
    assert_eq!(changed("mlir-after-all.log"), changed("mlir-after-all-module-scope.log"));
}
