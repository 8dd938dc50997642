use irview::{Error, Language, code};

use crate::support::{SAMPLES, annotate, spans};

/// Refresh with `INSTA_UPDATE=always cargo test`, and read the diff.
#[test]
fn samples() {
    for (language, sample) in SAMPLES {
        insta::assert_snapshot!(language, annotate(&code(language, sample)));
    }
}

#[test]
fn every_language_has_a_sample() {
    let names: Vec<_> = Language::all().map(|language| language.name().to_owned()).collect();
    let sampled: Vec<_> =
        SAMPLES.iter().map(|(name, _)| *name).chain(["c", "python", "rust", "text"]).collect();
    assert_eq!(names, sampled);
}

#[test]
fn source_languages_use_their_published_grammars() {
    for language in ["c", "python", "rust"] {
        let scopes = annotate(&code(language, "return \"a\";"));
        assert!(scopes.starts_with("‹keyword return› ‹string \"a\"›"), "{scopes}");
    }
}

#[test]
fn what_is_left_open_ends_with_its_line() {
    for (language, sample) in SAMPLES {
        let line = sample.lines().nth(5).unwrap();
        for opener in ["\"", "c\"\\", "/*", "\"\"\"", "'''", "((([[{{<", "%\"", "\0"] {
            let both = annotate(&code(language, format!("x {opener} y\n{line}")));
            assert_eq!(both.lines().nth(1).unwrap(), annotate(&code(language, line)), "{opener}");
        }
    }
}

#[test]
fn lines_of_one_shape_keep_their_own_lengths() {
    assert_eq!(
        annotate(&code("llvm", "%1 = add i8 7\n    %1234  = add i128 70000")),
        "‹variable %1› = ‹keyword add› ‹type.builtin i8› ‹number 7›\n    \
         ‹variable %1234›  = ‹keyword add› ‹type.builtin i128› ‹number 70000›"
    );
}

#[test]
fn crlf_and_a_bom_change_no_scope() {
    for (language, sample) in SAMPLES {
        let saved = format!("\u{feff}{}", sample.replace('\n', "\r\n"));
        let scopes = annotate(&code(language, saved)).replace(['\r', '\u{feff}'], "");
        assert_eq!(scopes, annotate(&code(language, sample)));
    }
}

#[test]
fn a_long_text_is_highlighted_as_its_parts_are() {
    for (language, sample) in SAMPLES {
        let whole = annotate(&code(language, sample.repeat(300)));
        assert!(whole == annotate(&code(language, sample)).repeat(300), "{language}");
    }
}

#[test]
fn a_line_is_highlighted_for_its_first_mebibyte_and_the_next_in_full() {
    let text = format!("call {}\nret void", "@f, ".repeat(300_000));
    let spans = spans(&code("llvm", &text));
    let globals = spans.iter().filter(|(scope, _)| scope.as_deref() == Some("function")).count();
    assert_eq!(globals, ((1 << 20) - "call ".len()).div_ceil(4));
    assert_eq!(spans[spans.len() - 3], (Some("keyword".into()), "ret".into()));
    assert!(spans.into_iter().map(|(_, text)| text).collect::<String>() == text);
}

#[test]
fn a_users_grammar_sees_the_whole_text() {
    let query =
        "(string) @string.special (escape_sequence) @escape (true) @boolean (comment) @spell";
    let python = Language::new("python", tree_sitter_python::LANGUAGE, query).unwrap();
    assert_eq!(
        annotate(&code(python, "x = '''a\\t\r\nb''', True # c")),
        "x = ‹string '''a›‹string.escape \\t›\r\n‹string b'''›, ‹constant.builtin True› # c"
    );
}

#[test]
fn a_bad_query_is_an_error_with_its_place() {
    let error = Language::new("python", tree_sitter_python::LANGUAGE, "\n(nope) @x").unwrap_err();
    assert!(matches!(error, Error::InvalidLanguage { .. }));
    assert!(error.to_string().contains("2:2") && error.to_string().contains("nope"), "{error}");
}
