use std::fs;

use irview::{
    code,
    export::{Notebook, Options},
};
use proptest::prelude::*;
use serde_json::json;

use crate::{
    programs::programs,
    properties::{seeded, soup},
};

#[test]
fn records_are_read_as_llvm_lays_them_out() {
    let record = "--- !Missed\nPass:            inline\nName:            TooCostly
DebugLoc:        { File: 'some folder/a.c', Line: 12,\n                   Column: 3 }
Function:        _Z1fv\nArgs:\n  - Callee:          _Z1gi
    DebugLoc:        { File: b.c, Line: 1, Column: 0 }\n  - String:          ' isn''t inlined'\n...\n";
    let text = irview::remarks(record.repeat(2)).function("f").to_string();
    assert!(text.contains("Missed in some folder/a.c") && text.contains("\n12 "), "{text}");
    assert!(text.contains("missed inline: g(int) isn't inlined (×2)"), "{text}");
}

fn naming(path: &std::path::Path) -> String {
    format!("f:\n\t.file 1 {path:?}\n\t.loc 1 1 0\n\tret\n")
}

#[test]
#[cfg(unix)]
fn a_link_does_not_lead_out_of_the_allowed_folders() {
    let folder = tempfile::tempdir().unwrap();
    let [root, secret, own, link] =
        ["root", "secret.c", "root/own.c", "root/link.c"].map(|name| folder.path().join(name));
    fs::create_dir(&root).unwrap();
    [&secret, &own].iter().for_each(|path| fs::write(path, "int contents;").unwrap());
    std::os::unix::fs::symlink(&secret, &link).unwrap();
    for (path, is_read) in [(own, true), (link, false), (root.join("../secret.c"), false)] {
        let text = code("asm", naming(&path)).source().source_root(&root).to_string();
        assert_eq!(text.contains("contents"), is_read, "{text}");
    }
}

#[test]
fn an_export_reads_only_under_its_notebook() {
    let folder = tempfile::tempdir().unwrap();
    let [home, own, secret] =
        ["home", "home/own.c", "secret.c"].map(|name| folder.path().join(name));
    fs::create_dir(&home).unwrap();
    for (path, is_read) in [(own, true), (secret, false)] {
        fs::write(&path, "int contents;").unwrap();
        let source = format!("%%asm --source --source-root {:?}\n{}", folder.path(), naming(&path));
        let cells = [json!({ "cell_type": "code", "source": source, "outputs": [] })];
        let notebook = json!({ "nbformat": 4, "metadata": {}, "cells": cells }).to_string();
        fs::write(home.join("a.ipynb"), notebook).unwrap();
        let page = Notebook::open(home.join("a.ipynb")).unwrap().to_html(&Options::default());
        assert_eq!(page.contains("contents</span>"), is_read, "{page}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn blame_names_only_a_stage_that_changed_something(old in programs(), new in programs()) {
        let [old, new] = [old, new].map(|program| code("llvm", program.print("llvm")));
        let has_changed = !irview::diff(&old, &new).stat().unwrap().is_empty();
        let stages = [("start", &old), ("idle", &old), ("work", &new), ("idle", &new)];
        let blame = irview::passes(stages).blame().to_string();
        prop_assert!(blame.contains("first dump") && !blame.contains("idle"), "{}", blame);
        prop_assert!(has_changed || !blame.contains("work"), "{}", blame);
    }

    #[test]
    fn any_text_is_safe_to_ask_why_of(start in "(--- !Missed\nDebugLoc: |a.c:1:2: remark: |note: |)", text in soup()) {
        let text = start + &text;
        let mut views = vec![irview::remarks(&text), irview::newly_missed("a.c:1:1: missed: x", &text)];
        for language in ["llvm", "mlir", "asm", "hlo", "ptx"] {
            let view = code(language, &text);
            views.extend([view.clone().source(), view.clone().remarks(&text), irview::diff(code(language, ""), view).summary()]);
        }
        prop_assert!(views.iter().all(|view| !view.to_html().contains("<script")));
    }
}
