use irview::cells::{Header, Stage};

fn error(line: &str) -> String {
    Header::from_line(line).unwrap_err().to_string()
}

#[test]
fn stages_are_split_at_unquoted_bars_and_nothing_is_expanded() {
    let (line, body) =
        Header::split("\n%%LL --name a --theme dark|x 'a|b' \"c\\\"|\" d\\|e | y $HOME;*\r\nret")
            .unwrap();
    let header = Header::from_line(line).unwrap();
    assert_eq!((header.language.name(), header.name.as_deref(), body), ("llvm", Some("a"), "ret"));
    let stage = |program: &str, arguments: &[&str]| Stage {
        program: program.into(),
        arguments: arguments.iter().map(ToString::to_string).collect(),
    };
    assert_eq!(header.stages, [stage("x", &["a|b", "c\"|", "d|e"]), stage("y", &["$HOME;*"])]);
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
