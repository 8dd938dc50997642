use irview::{Language, code};

use crate::{
    folder,
    support::{SAMPLES, annotate, ansi_text, html_text, spans},
};

fn files() -> impl Iterator<Item = (&'static str, std::path::PathBuf, String)> {
    // These have no folder of their own: what the corpus has of them is in its cases and dumps.
    let elsewhere = ["accelerate", "gimple", "jaxpr", "llvm-mir", "objdump"];
    let languages = SAMPLES.into_iter().filter(move |(language, _)| !elsewhere.contains(language));
    languages
        .flat_map(|(language, _)| folder(language).map(move |(path, text)| (language, path, text)))
}

#[test]
fn content_alone_gives_the_language() {
    for (language, path, text) in files() {
        assert_eq!(Language::detect(&text).name(), language, "{path:?}");
    }
}

#[test]
fn the_visible_text_is_the_input() {
    for (language, path, text) in files() {
        let (view, text) = (code(language, &text), text.replace("\r\n", "\n"));
        assert!(html_text(&view.to_html()) == text, "{path:?}");
        assert!(ansi_text(&view.to_ansi()) == text, "{path:?}");
    }
}

#[test]
fn no_value_or_intrinsic_is_left_plain() {
    for (language, path, text) in files().filter(|(language, ..)| *language != "asm") {
        let marks: &[&str] = if language == "tvmscript" { &[" T.", " R.", "@"] } else { &["%"] };
        for (scope, text) in spans(&code(language, &text)) {
            assert!(
                scope.is_some() || !marks.iter().any(|mark| text.contains(mark)),
                "{path:?}: {text}"
            );
        }
    }
}

#[test]
fn every_definition_has_an_opcode() {
    for (language, path, text) in
        files().filter(|(language, ..)| ["llvm", "mlir", "sil", "spirv"].contains(language))
    {
        for line in annotate(&code(language, &text)).lines() {
            let definition =
                line.trim_start().strip_prefix("‹variable %").and_then(|l| l.split_once('›'));
            if let Some(operation) = definition.and_then(|(_, rest)| rest.strip_prefix(" = ‹")) {
                // MLIR also binds one value to another, as in `iter_args`.
                assert!(
                    operation.starts_with("keyword ") || operation.starts_with("variable "),
                    "{path:?}: {line}"
                );
            }
        }
    }
}
