//! Every view, on damaged and outsized input. None may panic, write a control character, or fail
//! for a reason that its input does not give.

use irview::{Error, Format, View, code, diff, passes};
use proptest::{
    prelude::*,
    sample::{Index, select},
};

use crate::{
    programs::{LANGUAGES, programs},
    properties::{seeded, soup},
    support::{SAMPLES, ansi_text},
};

const BANNERS: [&str; 9] = [
    "; *** IR Dump After A on f ***\n",
    "; *** IR Dump Before A on [module] ***\n; ModuleID = 'm'\n",
    "*** IR Dump After L on loop %1 in function f ***\n; Loop:\n",
    "*** IR Pass L invalidated ***\n",
    "*** IR Dump After D on f ***\n \n-a\n+é\n",
    "# *** IR Dump After M (m) ***:\n# Machine code for function f:\n",
    "// -----// IR Dump After A //----- //\n#a = #a\nmodule {\n",
    "After Running Pass: name=\"T\"\n",
    "",
];

/// Tells whether a view has a right to fail with an error.
type Excuse = fn(&Error) -> bool;

fn views(language: &str, old: &str, new: &str, log: &str) -> Vec<(View, Excuse)> {
    let view = code(language, new);
    let changes = diff(code(language, old), &view);
    let never: Excuse = |_| false;
    vec![
        (view.clone().no_debug().demangle().number(), never),
        (view.clone().simplify().title("t"), never),
        (view.clone().outline().demangle(), never),
        (view.clone().function("f").underline("%1").context(1), |error| {
            matches!(error, Error::UnknownFunction { .. } | Error::NothingToUnderline(_))
        }),
        (view.clone().underline_span(1, 2..5).note(1, "n").demangle().no_debug(), |error| {
            matches!(error, Error::InvalidRange { .. } | Error::MarkNotShown(1))
        }),
        (view.cfg().no_debug(), |error| {
            matches!(
                error,
                Error::NoFlow { .. } | Error::NoFunction | Error::SeveralFunctions { .. }
            )
        }),
        (changes.clone().side_by_side().width(30).number().demangle(), never),
        (changes.clone().no_debug(), never),
        (changes.clone().simplify(), never),
        (changes.exact(), never),
        (
            passes(log).all(),
            if log.contains("After") { never } else { |error| matches!(error, Error::NoDumps) },
        ),
        (passes([("a", old), ("b", new)]), never),
        (passes([("a", old), ("b", new)]).function("f"), |error| {
            matches!(error, Error::UnknownFunction { .. })
        }),
    ]
}

fn show((view, excuse): &(View, Excuse)) {
    for format in [Format::Html, Format::Monochrome, Format::Svg, Format::Dot] {
        assert!(view.render(format).chars().all(|c| !c.is_control() || c == '\n' || c == '\t'));
    }
    match view.check() {
        Ok(()) => {
            assert!(!ansi_text(&view.to_ansi()).contains("irview: error"));
            serde_json::from_str::<serde_json::Value>(&view.render(Format::Spans)).unwrap();
        }
        Err(error) => assert!(excuse(&error), "{error}"),
    }
}

#[test]
fn every_view_of_an_undamaged_function_is_shown() {
    let ir = "define i8 @f(i8 %0) {\n  %1 = add i8 %0, 1\n  ret i8 %1\n}\n";
    for (view, _) in views("llvm", &ir.replace("add", "mul"), ir, &[BANNERS[0], ir].concat()) {
        let shown = view.to_string();
        assert!(
            view.check().is_ok() && (shown.contains("add i8") || shown.contains("4 lines")),
            "{shown}"
        );
    }
}

/// A sample or a function, and the same with a piece cut out and junk put in.
fn damaged() -> impl Strategy<Value = (&'static str, String, String)> {
    let whole = prop_oneof![
        select(&SAMPLES).prop_map(|(language, text)| (language, text.to_owned())),
        (select(&LANGUAGES), programs())
            .prop_map(|(language, program)| (language, program.print(language))),
    ];
    (whole, any::<[Index; 2]>(), soup()).prop_map(|((language, text), places, junk)| {
        let [a, b] = places.map(|place| text.floor_char_boundary(place.index(text.len() + 1)));
        let damaged = [&text[..a.min(b)], &junk, &text[a.max(b)..]].concat();
        (language, text, damaged)
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn damaged_text((language, old, new) in damaged(), banners in [select(&BANNERS), select(&BANNERS), select(&BANNERS)]) {
        let log = [banners[0], &old, "\n", banners[1], &new, "\n", banners[2], &new].concat();
        views(language, &old, &new, &log).iter().for_each(show);
    }
}

#[test]
fn nothing_and_deep_nesting() {
    for text in [
        String::new(),
        "{".repeat(100_000),
        format!("define void @f() {{\n{}", "\"(".repeat(50_000)),
    ] {
        for language in ["llvm", "mlir"] {
            views(language, "", &text, &format!("{}{text}", BANNERS[0])).iter().for_each(show);
        }
    }
}

#[test]
fn a_no_break_space_anywhere() {
    for (language, sample) in SAMPLES.into_iter().chain([("clif", "@0025      return")]) {
        for (at, _) in sample.char_indices() {
            let text = [&sample[..at], "\u{a0}", &sample[at..]].concat();
            let view = diff(code(language, sample), code(language, &text)).no_debug();
            assert!(view.check().is_ok());
            assert!(!code(language, &text).cfg().to_string().is_empty());
        }
    }
}
