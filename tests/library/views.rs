use std::fmt;

use irview::{Error, Format, IrDisplay, Printable, View, code};

use crate::support::html_text;

struct Exit(i32);

impl IrDisplay for Exit {
    fn view(&self) -> View {
        code("llvm", format_args!("ret i32 {}", self.0))
    }
}

#[test]
fn strings_values_and_references_are_printable() {
    fn shown(printable: impl Printable) -> String {
        format!("{:?}", printable.to_view())
    }
    let text = String::from("ret i32 1");
    let boxed: Box<dyn IrDisplay> = Box::new(Exit(1));
    for debug in
        [shown(&text), shown(&*text), shown(text), shown(&boxed), shown(&*boxed), shown(Exit(1))]
    {
        assert_eq!(debug, "View(llvm) {\n    ret i32 1\n}");
    }
}

#[test]
fn debug_output_is_bounded() {
    let debug = format!("{:?}", code("llvm", "ret i32 0\n".repeat(50_001)));
    assert!(debug.ends_with("    ret i32 0\n    … and 10 more bytes, which `cprint` shows\n}"));
}

#[test]
fn an_error_is_carried_and_displayed() {
    let view = code("llvm", "ret void").theme("<drak>").theme("light");
    assert!(matches!(view.check(), Err(Error::UnknownTheme { name, .. }) if name == "<drak>"));
    for shown in [view.to_string(), view.to_ansi(), html_text(&view.to_html())] {
        assert!(shown.starts_with("irview: error: unknown theme `<drak>`"), "{shown}");
    }
    let mut out = Vec::new();
    assert!(view.write(Format::Html, &mut out).is_err() && out.is_empty());
}

#[test]
fn a_failing_display_is_an_error_not_a_panic() {
    struct Failing;
    impl fmt::Display for Failing {
        fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
            Err(fmt::Error)
        }
    }
    assert!(matches!(code("llvm", Failing).check(), Err(Error::Display)));
}

#[test]
fn text_past_the_limit_is_refused() {
    let text = String::from_utf8(vec![0; irview::MAX_INPUT + 1]).unwrap();
    assert!(matches!(code("llvm", text).check(), Err(Error::TooLarge)));
}

#[test]
fn a_failed_write_stops_the_workers() {
    let view = code("llvm", "ret i32 0\n".repeat(200_000));
    assert!(matches!(view.write(Format::Ansi, &mut &mut [0; 100][..]), Err(Error::Write(_))));
}
