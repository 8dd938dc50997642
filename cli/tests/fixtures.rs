//! Runs the files in `tests/fixtures`. Each says what it is about, holds its inputs under
//! `--- NAME`, and then has commands after `$ irview`, each with its output and any exit status.
//!
//! `UPDATE_FIXTURES=1` writes the outputs afresh. Read the diff.

use std::{env, fs, path::Path, process::Command};

const PROMPT: &str = "$ irview ";

/// The fixture, with the outputs that its commands give now.
fn replay(fixture: &str) -> String {
    let mut parts = fixture.split(&format!("\n{PROMPT}")).collect::<Vec<_>>().into_iter();
    let (inputs, folder) = (parts.next().unwrap(), tempfile::tempdir().unwrap());
    for input in inputs.split("\n--- ").skip(1) {
        let (name, text) = input.split_once('\n').unwrap();
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, format!("{}\n", text.trim_end_matches('\n'))).unwrap();
    }
    assert!(parts.len() > 0, "there is no command");
    let mut replayed = inputs.to_owned();
    for line in parts.map(|part| part.lines().next().unwrap()) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_irview"));
        let output = command
            .args(shlex::split(line).unwrap())
            .current_dir(&folder)
            .env_clear()
            .output()
            .unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        replayed += &format!("\n{PROMPT}{line}\n{text}");
        if !output.status.success() {
            replayed += &format!("[{}]\n", output.status.code().unwrap());
        }
    }
    replayed
}

#[test]
fn each_command_gives_its_output() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures");
    let entries = |folder| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> = entries(root).flat_map(entries).collect();
    assert!(!paths.is_empty());
    let mut failures = String::new();
    for path in paths {
        let expected = fs::read_to_string(&path).unwrap();
        let replayed = replay(&expected);
        if env::var_os("UPDATE_FIXTURES").is_some() {
            fs::write(&path, replayed).unwrap();
        } else if replayed != expected {
            let changes =
                irview::diff(irview::code("text", expected), irview::code("text", replayed));
            failures += &format!("{}\n{}\n", path.display(), changes.exact());
        }
    }
    assert!(failures.is_empty(), "{failures}");
}
