use std::fs;

use irview::{Format, code, diff, passes};

use crate::{corpus, folder};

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
        let banners = |word: &str| {
            let is_banner = |line: &&str| {
                line.contains(&format!("IR Dump {word}"))
                    || line.starts_with(&format!("{word} Running"))
                    || line.ends_with("Pass invalidated ***")
            };
            log.lines().filter(is_banner).collect::<Vec<_>>()
        };
        let banners = std::cmp::max_by_key(banners("Before"), banners("After"), Vec::len);
        let steps = view.steps().unwrap();
        let runs: Vec<_> = steps.iter().filter(|step| step.suspects.is_empty()).collect();
        assert!(runs.iter().map(|step| step.index).eq(1..=runs.len()), "{path:?}");
        assert_eq!(runs.len(), banners.len(), "{path:?}");
        for (step, banner) in runs.into_iter().zip(banners) {
            assert!(banner.contains(&step.pass), "{path:?}: {step:?}");
        }
        let shown = view.to_string();
        assert!(!shown.contains("Other output") && !shown.contains("The log "), "{path:?}");
    }
}

/// Each row of a `.tsv` says whether a pass changed its IR, and whether others ran inside it.
#[test]
fn passes_are_credited_as_the_compilers_themselves_say() {
    let logs = ["iree/after-all.log.gz", "tvm/relax-after-all.log", "tvm/tir-after-all.log"];
    let (mut changed, mut credited) = (0, 0);
    for log in logs.map(|log| corpus().join("pipelines").join(log)) {
        let truth = fs::read_to_string(log.with_extension("").with_extension("tsv")).unwrap();
        let steps = passes(irview::open(&log)).all().steps().unwrap();
        let (runs, unattributed): (Vec<_>, Vec<_>) =
            steps.iter().partition(|step| step.suspects.is_empty());
        assert_eq!(runs.len(), truth.lines().count(), "{log:?}");
        let mut shown = Vec::new();
        for (step, row) in
            runs.into_iter().zip(truth.lines()).filter(|(step, _)| !step.is_first_dump)
        {
            let [_, has_changed, holds] = row.split('\t').collect::<Vec<_>>()[..] else { panic!() };
            assert!(step.stat.is_empty() || has_changed == "1", "falsely credited: {step:?}");
            if (has_changed, holds) == ("1", "0") {
                (changed, credited) = (changed + 1, credited + usize::from(!step.stat.is_empty()));
                shown.extend(step.stat.is_empty().then_some(step));
            }
        }
        let is_covered =
            |step: &&irview::Step| unattributed.iter().any(|row| row.index == step.index);
        let lost: Vec<_> = shown.into_iter().filter(|step| !is_covered(step)).collect();
        assert!(lost.is_empty(), "lost: {lost:?}");
    }
    assert!(credited * 100 >= changed * 95, "{credited} of {changed}");
}

/// What is added may differ, by the aliases that only a module has.
#[test]
fn module_scope_changes_no_verdict() {
    let changed = |name: &str| {
        let (_, log) = folder("passes").find(|(path, _)| path.ends_with(name)).unwrap();
        passes(log)
            .steps()
            .unwrap()
            .into_iter()
            .map(|step| (step.index, step.unit, step.stat.removed))
            .collect::<Vec<_>>()
    };
    assert_eq!(changed("mlir-after-all.log"), changed("mlir-after-all-module-scope.log"));
}
