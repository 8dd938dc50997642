//! Every view, on damaged and outsized input. None may panic, and none may write a control character.

use irview::{Format, View, code, diff, passes};
use proptest::{
    prelude::*,
    sample::{Index, select},
};

use crate::{
    programs::{LANGUAGES, programs},
    properties::{seeded, soup},
    support::SAMPLES,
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

fn views(language: &str, old: &str, new: &str, log: &str) -> Vec<View> {
    let view = code(language, new);
    let changes = diff(code(language, old), &view);
    vec![
        view.clone().no_debug().demangle().number(),
        view.clone().outline().demangle(),
        view.clone().function("f").underline("%1").context(1),
        view.clone().underline_span(1, 2..5).note(1, "n").demangle().no_debug(),
        view.cfg().no_debug(),
        changes.clone().side_by_side().width(30).number().demangle(),
        changes.clone().no_debug(),
        changes.exact(),
        passes(log).all(),
        passes([("a", old), ("b", new)]).function("f"),
    ]
}

fn show(view: &View) {
    for format in [Format::Html, Format::Monochrome, Format::Svg, Format::Dot] {
        assert!(view.render(format).chars().all(|c| !c.is_control() || c == '\n' || c == '\t'));
    }
    view.to_ansi();
    if view.check().is_ok() {
        serde_json::from_str::<serde_json::Value>(&view.render(Format::Spans)).unwrap();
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
        let log = [banners[0], &old, banners[1], &new, "\n", banners[2], &new].concat();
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
        }
    }
}
