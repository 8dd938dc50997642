//! Real compiler output, from the folder that `IRVIEW_CORPUS` names. It has a folder for each
//! language, and Accelerate's cases are beside it. A plain `cargo test` leaves these tests out.

mod accelerate;
mod highlighting;
mod sil;
mod views;

#[path = "../support.rs"]
mod support;

use std::{env, fs, path::PathBuf};

fn corpus() -> PathBuf {
    env::var_os("IRVIEW_CORPUS").expect("IRVIEW_CORPUS is not set").into()
}

/// The path and the text of each of a language's files.
fn folder(language: &str) -> impl Iterator<Item = (PathBuf, String)> + use<> {
    let entries: Vec<_> = fs::read_dir(corpus().join(language)).unwrap().collect();
    assert!(!entries.is_empty());
    entries.into_iter().map(|entry| entry.unwrap().path()).map(|path| {
        let text = fs::read_to_string(&path).unwrap();
        (path, text)
    })
}
