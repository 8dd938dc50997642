use std::path::Path;

use irview::{
    Error, View,
    cells::{Header, Host, Ran, Role, Session, Tool},
};

/// A notebook whose tools are `echo WORDS`, `quiet`, `warn`, `dump [OUTPUT]` and `crash`.
#[derive(Default)]
struct Notebook(Session);

struct Transcript(Vec<String>);

const LOG: &str = "; *** IR Dump After A on f ***\ndefine void @f() {\n  ret void\n}\n";

impl Host for Transcript {
    fn read(&mut self, path: &Path) -> Result<String, Error> {
        Ok(format!("ret i8 0 ; {}", path.display()))
    }

    fn run(&mut self, tool: &Tool, _: Vec<u8>) -> Ran {
        let is = |names: &[&str]| names.contains(&&*tool.program);
        Ran {
            output: tool.arguments.join("\n").into(),
            log: if is(&["dump", "crash"]) { LOG.into() } else { Vec::new() },
            diagnostics: if is(&["warn"]) { "warning".into() } else { String::new() },
            failure: is(&["crash"]).then(|| tool.error("crashed")),
        }
    }

    fn show(&mut self, view: View, role: Role) -> Result<(), Error> {
        view.check().map(|()| self.0.push(format!("{role:?}: {view}")))
    }

    fn notify(&mut self, text: String) {
        self.0.push(text);
    }
}

impl Notebook {
    /// What a cell shows, ending with its error if it fails.
    fn run(&mut self, cell: &str) -> Vec<String> {
        let ((line, body), mut shown) = (Header::split(cell).unwrap(), Transcript(Vec::new()));
        let outcome = self.0.run(&Header::from_line(line).unwrap(), body, &mut shown);
        shown.0.extend(outcome.err().map(|error| format!("Error: {error}")));
        shown.0
    }
}

fn run(cell: &str) -> Vec<String> {
    Notebook::default().run(cell)
}

#[test]
fn an_option_takes_effect_or_is_refused_by_name() {
    for (options, refusal) in [
        ("--side-by-side --pass nonesuch", "`--pass` has no effect on a listing"),
        ("--outline --note 1:hi", "`--note` has no effect on an outline"),
        ("--stat", "`--stat` has no effect on a listing"),
        ("--cfg --lines 1:2", "`--lines` has no effect on a graph"),
        ("--pass a | echo ret", "`--pass` has no effect on a listing"),
        ("--outline | dump", "`--outline` has no effect on a view of passes"),
        ("--diff --stat -n | echo ret", "`--number` has no effect with `--stat`"),
    ] {
        assert_eq!(run(&format!("%%llvm {options}\nret void")), [format!("Error: {refusal}")]);
    }
    assert_eq!(run("%%llvm --diff --stat | echo 'ret i8 0'\nret void"), ["Result: +1 -1\n"]);
}

#[test]
fn a_log_and_a_result_share_the_options() {
    let shown = run("%%llvm --list --note 1:n | dump 'ret i8 0'\nret void");
    assert_eq!(shown, ["Log: 1\tA\tf\t3\t0\n", "Result: ret i8 0\n;^ n\n"]);
    assert_eq!(run("%%llvm --passes --list | dump 'ret i8 0'\nret void"), shown[..1]);
    let inlined = run("%%llvm -f f | dump 'define void @g() {' }\nret void");
    assert_eq!(inlined[1], "`f` is in the passes above, but not in the result");
    let crashed = run("%%llvm -f nonesuch | crash\nret void");
    assert!(crashed[0].contains("A on f") && crashed[1] == "Error: `crash` crashed");
}

#[test]
fn nothing_stale_stands_in_for_a_result() {
    for cell in ["| quiet", "--name a | warn", "--name a | dump", "| warn | echo ret"] {
        let shown = run(&format!("%%llvm {cell}\nret void"));
        assert!(shown.last().unwrap().contains("wrote nothing to standard output"), "{cell}");
    }
    assert_eq!(run("%%llvm | warn\nret void"), [""; 0]);
    assert!(run("%%llvm\nbefore")[0].starts_with("Error: no result is named `before`; run the"));
}

#[test]
fn a_diff_of_the_last_result_is_with_the_one_before() {
    let mut notebook = Notebook::default();
    notebook.run("%%llvm --name a\nret void");
    assert!(notebook.run("%%llvm --diff\n_")[0].contains("no earlier LLVM IR"));
    notebook.run("%%llvm --name b --file b.ll");
    for cell in ["--diff\n_", "--diff\nb", "--diff _\n_", "--diff a\n_"] {
        let shown = notebook.run(&format!("%%llvm {cell}"));
        assert_eq!(shown, ["Result: -ret void\n+ret i8 0 ; b.ll\n"], "{cell}");
    }
}

fn error(line: &str) -> String {
    Header::from_line(line).unwrap_err().to_string()
}

#[test]
fn stages_are_split_at_unquoted_bars_and_nothing_is_expanded() {
    let (line, body) =
        Header::split("\n%%LL --name a --theme dark|x 'a|b' \"c\\\"|\" d\\|e | y $HOME;*\r\nret")
            .unwrap();
    let header = Header::from_line(line).unwrap();
    assert_eq!((header.name.as_deref(), body), (Some("a"), "ret"));
    let stage = |program: &str, arguments: &[&str]| Tool {
        program: program.into(),
        arguments: arguments.iter().map(ToString::to_string).collect(),
    };
    assert_eq!(header.tools, [stage("x", &["a|b", "c\"|", "d|e"]), stage("y", &["$HOME;*"])]);
    assert!(Header::split("let x = 5 %% 2;").is_none());
}

#[test]
fn a_typo_gets_its_fix() {
    assert!(error("lvm").contains("did you mean `llvm`"));
    assert!(error("llvm --lang mlri").contains("did you mean `mlir`"));
    assert!(error("llvm --them dark").contains("'--theme'"));
    assert!(error("rust --emit lvm").contains("'llvm'"));
    assert!(error("c --emit llvm").contains("is for `%%rust`"));
    assert!(error("llvm --name ../x").contains("a name is a letter"));
    assert!(error("llvm | ").contains("a tool must follow"));
    assert!(error("llvm | opt '").contains("not closed"));
    assert!(error("").contains("name a language"));
}

#[test]
fn a_result_outside_the_kernel_is_an_error() {
    assert!(matches!(irview::cell("a").check(), Err(irview::Error::UnknownResult(_))));
}

#[test]
fn a_point_in_a_log_is_a_result() {
    let mut notebook = Notebook::default();
    assert_eq!(notebook.run("%%llvm --after 1 --name early | dump\nret void").len(), 1);
    assert!(notebook.run("%%llvm --outline\nearly")[0].contains('f'));
}
