use irview::{Format, Scope, Theme, code};

use crate::support::{ansi_text, html_text};

#[test]
fn html() {
    insta::assert_snapshot!(code("llvm", "\n%v = tail call <2 x i8> @f() ; a & b\n").to_html());
}

#[test]
fn ansi_uses_the_terminals_own_colours() {
    assert_eq!(
        code("llvm", "ret i32 0").theme("ansi").to_ansi(),
        "\x1b[1m\x1b[32mret\x1b[0m \x1b[32mi32\x1b[0m \x1b[92m0\x1b[0m"
    );
}

#[test]
fn spans() {
    assert_eq!(
        code("llvm", "ret \u{9b}").render(Format::Spans),
        "{\"language\": \"llvm\", \"spans\": [[\"keyword\", \"ret\"], [null, \" \\u009b\"]]}\n"
    );
    assert_eq!(code("sil", "").render(Format::Spans), "{\"language\": \"sil\", \"spans\": []}\n");
}

#[test]
fn control_characters_become_symbols() {
    let view = code("llvm", "; \x1b]0;title\x07 \0\x7f\u{9b}2J\rx\t©\r\n");
    let shown = "; ␛]0;title␇ ␀␡‹U+009B›2J␍x\t©\n";
    assert_eq!(ansi_text(&view.to_ansi()), shown);
    assert_eq!(view.render(Format::Monochrome), shown);
    assert_eq!(html_text(&view.to_html()), shown);
}

#[test]
fn a_ten_megabyte_line_is_all_there() {
    let line = format!("@x = constant c\"{}\"", "<é&$\t>".repeat(1_500_000));
    let view = code("llvm", &line);
    assert!(html_text(&view.to_html()) == line);
    assert!(ansi_text(&view.to_ansi()) == line);
}

#[test]
fn underlines_do_not_join_across_spaces() {
    let theme = Theme::default().with(Scope::Keyword, "underline bold italic");
    let html = code("llvm", "tail call").theme(theme).to_html();
    let tag = r#"<b style="font-style:italic;text-decoration:underline">"#;
    assert!(html.ends_with(&format!("{tag}tail</b> {tag}call</b></pre>")), "{html}");
}

#[test]
fn text_cannot_reorder_itself() {
    let ir = "define void @f() {\n  ret void ; \u{202e}a\u{2066}→\n}";
    let view = irview::code("llvm", ir);
    for shown in [view.to_html(), view.to_ansi(), view.cfg().render(irview::Format::Dot)] {
        assert!(shown.contains("‹U+202E›a‹U+2066›→"), "{shown}");
    }
}
