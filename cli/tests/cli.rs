//! The `irview` command, through pipes and files. tests/hosts has it in a terminal.

use std::{
    fs,
    io::{BufRead, BufReader, Read, Write},
    process::{Child, Command, Stdio},
};

use tempfile::TempDir;

const IR: &str = "ret i32 0\n";

struct Shell {
    folder: TempDir,
    variables: Vec<(&'static str, &'static str)>,
}

struct Outcome {
    status: i32,
    out: String,
    err: String,
}

/// A folder that holds `a.ll`, and an empty environment.
fn shell() -> Shell {
    let shell = Shell { folder: TempDir::new().unwrap(), variables: Vec::new() };
    shell.file("a.ll", IR)
}

impl Shell {
    fn file(self, name: &str, contents: impl AsRef<[u8]>) -> Self {
        fs::write(self.folder.path().join(name), contents).unwrap();
        self
    }

    fn env(mut self, name: &'static str, value: &'static str) -> Self {
        self.variables.push((name, value));
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    fn spawn(&self, arguments: &str) -> Child {
        Command::new(env!("CARGO_BIN_EXE_irview"))
            .args(arguments.split_whitespace())
            .current_dir(&self.folder)
            .env_clear()
            .envs(self.variables.clone())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    }

    fn run(&self, arguments: &str) -> Outcome {
        let output = self.spawn(arguments).wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        Outcome { status: output.status.code().unwrap(), out, err }
    }
}

#[test]
fn a_pipe_gets_plain_text_unless_colour_is_forced() {
    assert_eq!(shell().run("a.ll a.ll").out, IR.repeat(2));
    assert_eq!(shell().env("CLICOLOR_FORCE", "0").run("a.ll").out, IR);
    assert!(shell().env("CLICOLOR_FORCE", "1").run("a.ll").out.starts_with("\x1b[1m\x1b[32mret"));
    assert_eq!(shell().env("CLICOLOR_FORCE", "1").env("NO_COLOR", "1").run("a.ll").out, IR);
    assert!(shell().env("NO_COLOR", "1").run("a.ll --to ansi").out.contains('\x1b'));
}

#[test]
fn files_do_not_run_together() {
    assert_eq!(shell().file("b.ll", "b").run("b.ll b.ll").out, "b\nb");
}

#[test]
fn rgb_steps_down_to_what_the_terminal_has() {
    let keyword = |shell: Shell| shell.run("a.ll --to ansi --theme dark").out;
    assert!(keyword(shell().env("COLORTERM", "truecolor")).contains("[38;2;197;134;192mret"));
    assert!(keyword(shell().env("TERM", "xterm-256color")).contains("[38;5;175mret"));
    assert!(keyword(shell().env("TERM", "linux")).contains("[35mret"));
}

#[test]
fn the_variable_sets_the_default_theme() {
    let shell = shell().file("mine.json", r##"{"scopes": {"keyword": "#123456"}}"##);
    let shell = shell.env("IRVIEW_THEME", "mine.json");
    assert!(shell.run("a.ll --to html").out.contains("#123456"));
    assert!(shell.run("a.ll --to html --theme light").out.contains("#008000"));
    let outcome = shell.env("IRVIEW_THEME", "drak").run("a.ll --to html");
    assert_eq!((outcome.status, &*outcome.out), (2, ""));
    assert!(outcome.err.contains("IRVIEW_THEME: unknown theme `drak`; did you mean `dark`"));
}

#[test]
fn an_unknown_language_is_plain_with_one_warning() {
    let outcome = shell().run("a.ll a.ll --lang cobol --to ansi");
    assert_eq!((outcome.status, outcome.out), (0, IR.repeat(2)));
    assert_eq!(outcome.err.lines().count(), 1);
    assert!(outcome.err.contains("`cobol`") && outcome.err.contains("llvm, mlir, sil"));
}

#[test]
fn an_html_file_is_a_whole_page() {
    let shell = shell().file("<b>.sil", "return %0");
    assert!(shell.run("a.ll --to html").out.starts_with("<pre"));
    assert_eq!(shell.run("a.ll <b>.sil -o out.HTML").status, 0);
    let page = shell.read("out.HTML");
    assert!(page.starts_with("<!DOCTYPE html>") && page.ends_with("</html>\n"));
    assert!(page.contains(">&lt;b&gt;.sil</h2><div"));
}

#[test]
fn bad_files_are_named_and_the_rest_still_show() {
    let outcome = shell().file("a.o", b"data\0").run("gone\x1b.ll a.o . a.ll");
    assert_eq!((outcome.status, &*outcome.out), (2, IR));
    let errors: Vec<_> = outcome.err.lines().collect();
    assert!(errors[0].starts_with("irview: error: gone␛.ll: No such file"));
    assert_eq!(errors[1], "irview: error: a.o: this is a binary file: it has a NUL byte");
    assert!(errors[2].starts_with("irview: error: .: "));
}

#[test]
fn a_failure_damages_no_file() {
    let shell = shell().file("out.html", "precious");
    assert_eq!(shell.run("a.ll gone.ll -o out.html").status, 2);
    assert!(shell.run("a.ll --to html -o ./a.ll").err.contains("would overwrite this input"));
    assert_eq!((&*shell.read("out.html"), &*shell.read("a.ll")), ("precious", IR));
    assert_eq!(fs::read_dir(&shell.folder).unwrap().count(), 2);
}

#[test]
fn standard_input_is_shown_before_it_ends() {
    let shell = shell();
    let mut child = shell.spawn("--to ansi");
    child.stdin.as_mut().unwrap().write_all(b"define void @f() {\n").unwrap();
    let mut line = String::new();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
    assert!(line.contains("\x1b[32mdefine"));
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let shell = shell().file("big.ll", IR.repeat(200_000));
    let mut child = shell.spawn("big.ll --to ansi");
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn languages_and_themes_are_listed() {
    assert!(shell().run("languages").out.starts_with("llvm        LLVM IR"));
    assert!(shell().run("themes").out.lines().any(|line| line == "monokai"));
    assert_eq!(shell().run("--list-themes").out, shell().run("themes").out);
}

#[test]
fn print_goes_through_the_tree() {
    let json = r#"{"kind": "exp", "program": {"Tuple": [{"Const": {"Int": 10}}, "IndexNil"]}}"#;
    let shell =
        shell().file("a.json", json).file("a.sil", "return  %0:$Int").file("b.sil", "tuple (");
    assert_eq!(shell.run("print a.json").out, "(10, index Z)\n");
    assert_eq!(shell.run("print a.json --lang accelerate --width 9").out, "(10,\n index Z)\n");
    assert_eq!(shell.run("print a.sil --lang sil").out, "return %0 : $Int\n");
    assert!(shell.run("print a.sil --to html --theme light").out.contains("#008000\">return"));

    let outcome = shell.run("print b.sil");
    let error =
        "irview: error: b.sil: line 1, column 7: this `(` is not closed\n  tuple (\n        ^\n";
    assert_eq!((outcome.status, &*outcome.out, &*outcome.err), (2, "", error));
}

const LOOP: &str = "define void @f() {\n  br label %1\n1:\n  br label %1\n}\n";

#[test]
fn diff_has_the_exit_status_of_diff() {
    let shell = shell().file("b.ll", "ret i32 1\n").file("c.LL", b"\xef\xbb\xbf ret i32 0\r\n");
    let run = |arguments| {
        let outcome = shell.run(arguments);
        (outcome.status, outcome.out)
    };
    assert_eq!(run("diff a.ll b.ll"), (1, "-ret i32 0\n+ret i32 1\n".into()));
    assert_eq!(run("diff a.ll c.LL --stat"), (0, "+0 -0\n".into()));
    assert_eq!(run("diff a.ll c.LL --stat --exact"), (1, "+1 -1\n".into()));
    assert_eq!(run("diff a.ll gone.ll"), (2, String::new()));
    assert_eq!(run("diff - -").0, 2);
}

#[test]
fn passes_are_listed_with_tabs() {
    let dump = |pass| format!("; *** IR Dump After {pass} on f ***\n{LOOP}");
    let shell = shell().file("a.log", dump("A") + &dump("B"));
    assert_eq!(shell.run("passes a.log --list").out, "1\tA\tf\t5\t0\n");
    assert_eq!(shell.run("passes a.log --list --all -p b").out, "2\tB\tf\t0\t0\n");
    assert!(shell.run("passes a.ll").err.contains("a.ll: there are no pass dumps"));
}

#[test]
fn a_list_says_on_standard_error_that_its_log_is_cut_off() {
    let log = "; *** IR Dump After A on f ***\ndefine void @f() {\n";
    let outcome = shell().file("a.log", log).run("passes a.log --list");
    assert_eq!((outcome.status, &*outcome.out), (0, "1\tA\tf\t1\t0\n"));
    assert_eq!(outcome.err, "irview: The log is cut off at line 2, in the dump after A on f.\n");
}

#[test]
fn a_graph_is_svg_unless_told_otherwise() {
    let shell = shell().file("f.ll", LOOP);
    assert!(shell.run("cfg f.ll --function f").out.starts_with("<svg"));
    assert_eq!(shell.run("cfg f.ll -o f.DOT").status, 0);
    assert_eq!(shell.read("f.DOT"), shell.run("cfg f.ll --to dot").out);
    assert!(shell.run("f.ll --to svg").err.contains("only a graph"));
}

#[test]
fn a_listing_takes_its_options() {
    let shell = shell().file("f.ll", LOOP);
    let outcome = shell.run("f.ll --lines 2:4 -n --underline 2:3-4 --note 2:here --highlight 3,4");
    assert_eq!(outcome.out, "2    br label %1\n   ; ^^ here\n3 >1:\n4 >  br label %1\n");
    assert!(shell.run("f.ll -f g").err.contains("f.ll: no function matches `g`"));
}

#[test]
fn every_command_has_examples_and_completions() {
    for command in ["", "diff", "passes", "cfg", "print", "export", "run", "completions"] {
        assert!(
            shell().run(&format!("{command} --help")).out.contains("Examples:\n  "),
            "{command}"
        );
    }
    let script = shell().run("completions bash").out;
    assert!(["--side-by-side", "monokai", "tvmscript"].iter().all(|word| script.contains(word)));
}

#[cfg(unix)]
#[test]
fn no_redirection_loses_an_input_or_a_log() {
    let shell = shell().file("log", "earlier\n").file("theme.json", "{}");
    let run = |line: &str| {
        let script = format!("\"$0\" {line}");
        let mut sh = Command::new("sh");
        sh.args(["-c", &script, env!("CARGO_BIN_EXE_irview")]).current_dir(&shell.folder);
        String::from_utf8(sh.output().unwrap().stderr).unwrap()
    };
    assert_eq!(run("a.ll -o /dev/stdout >> log"), "");
    assert_eq!(shell.read("log"), format!("earlier\n{IR}"));
    fs::hard_link(shell.folder.path().join("a.ll"), shell.folder.path().join("link")).unwrap();
    for line in
        ["a.ll >> a.ll", "-o a.ll < a.ll", "a.ll -o link", "a.ll -t theme.json -o theme.json"]
    {
        assert!(run(line).contains("would overwrite this input"), "{line}");
    }
    assert_eq!([shell.read("a.ll"), shell.read("theme.json")], [IR, "{}"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_leaves_no_draft() {
    let shell = shell();
    let mut child = shell.spawn("-o out.ll");
    // This is more than a pipe holds, so the command is under way.
    child.stdin.as_mut().unwrap().write_all(IR.repeat(100_000).as_bytes()).unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(fs::read_dir(&shell.folder).unwrap().count(), 1);
}

#[test]
fn a_closed_pipe_leaves_a_diff_its_status() {
    let shell = shell().file("b.ll", "ret i32 1\n".repeat(100_000));
    let mut child = shell.spawn("diff a.ll b.ll");
    drop(child.stdout.take());
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn an_argument_cannot_act_on_the_terminal() {
    for arguments in ["--to \x1b]0;x\x07", "--\x1b[2J", "--lines \u{9b}2J", "\x1b[2J"] {
        let Outcome { status, err, .. } = shell().env("CLICOLOR_FORCE", "1").run(arguments);
        assert!(status == 2 && err.chars().all(|c| c == '\n' || !c.is_control()), "{err:?}");
    }
}
