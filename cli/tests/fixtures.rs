//! Runs the files in `tests/fixtures`. Each says what it is about, holds its inputs under
//! `--- NAME`, and then has commands after `$ irview`, each with its output and any exit status.
//!
//! `UPDATE_FIXTURES=1` writes the outputs afresh. Read the diff.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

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

fn fixtures() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/fixtures");
    let entries = |folder| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut paths: Vec<_> = entries(root).flat_map(entries).collect();
    assert!(!paths.is_empty());
    paths.sort();
    paths
}

/// The inputs, with about one line in six damaged. The numbers in the names of files change too.
fn damaged(inputs: &str, chance: &mut fastrand::Rng) -> String {
    const JUNK: [&str; 12] =
        ["", "é", "\u{a0}", "\"", "{", "}", "(", ":", " ", "0", "-1", "99999999999999999999"];
    let lines: Vec<_> = inputs.lines().collect();
    let mut damage = |line: &&str| {
        let [a, b] = [(); 2].map(|()| line.floor_char_boundary(chance.usize(..=line.len())));
        let (junk, other) = (JUNK[chance.usize(..JUNK.len())], lines[chance.usize(..lines.len())]);
        match chance.u8(..24) {
            0 if line.starts_with("--- ") => line.replacen(char::is_numeric, JUNK[11], 1),
            _ if line.starts_with("--- ") || other.starts_with("--- ") => line.to_string(),
            0 => other.into(),
            1 => line.replacen(char::is_numeric, junk, 2),
            2 => line[..a].into(),
            3 => [&line[..a.min(b)], junk, &line[a.max(b)..]].concat(),
            _ => line.to_string(),
        }
    };
    Vec::from_iter(lines.iter().map(&mut damage)).join("\n")
}

/// The fixtures reach every reader, so they are the seeds for fuzzing. `FUZZ_ROUNDS` makes it go on.
#[test]
fn damaged_inputs_give_a_result_or_a_reason() {
    for round in 0..env::var("FUZZ_ROUNDS").map_or(2, |rounds| rounds.parse().unwrap()) {
        for path in fixtures() {
            let fixture = fs::read_to_string(path).unwrap();
            let (inputs, commands) =
                fixture.split_at(fixture.find(&format!("\n{PROMPT}")).unwrap());
            let replayed =
                replay(&(damaged(inputs, &mut fastrand::Rng::with_seed(round)) + commands));
            assert!(!replayed.contains("panicked at"), "round {round}:\n{replayed}");
        }
    }
}

#[test]
fn each_command_gives_its_output() {
    let mut failures = String::new();
    for path in fixtures() {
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
