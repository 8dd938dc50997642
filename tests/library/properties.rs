use irview::{Format, code};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use crate::support::{SAMPLES, annotate, ansi_text, html_text, spans};

pub fn seeded(cases: u32) -> ProptestConfig {
    // Setting PROPTEST_CASES makes a longer search.
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |more| more.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..<_>::default()
    }
}

/// Words from all the samples, shuffled with awkward characters and arbitrary ones.
pub fn soup() -> impl Strategy<Value = String> {
    let words: Vec<_> =
        SAMPLES.iter().flat_map(|(_, text)| text.split_inclusive([' ', '\n'])).collect();
    let part = prop_oneof![
        6 => select(words).prop_map(String::from),
        2 => "[<>&$\"'\\\\%@\t\r\n\x1b\0\u{9b}\u{a0}é🦀]",
        1 => any::<char>().prop_map(String::from),
    ];
    prop::collection::vec(part, 0..60).prop_map(|parts| parts.concat())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_format_shows_the_input((language, _) in select(&SAMPLES), text in soup()) {
        let view = code(language, &text);
        prop_assert_eq!(&view.to_string(), &text);
        prop_assert_eq!(&view.render(Format::Text), &text);
        prop_assert_eq!(&spans(&view).into_iter().map(|(_, text)| text).collect::<String>(), &text);

        let visible = view.render(Format::Monochrome);
        let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        let is_harmless = |c: char| !c.is_control() && !reorders(c) || c == '\n' || c == '\t';
        prop_assert!(visible.chars().all(is_harmless));
        prop_assert!(!text.chars().all(is_harmless) || visible == text);
        prop_assert_eq!(&html_text(&view.to_html()), &visible);
        prop_assert_eq!(&ansi_text(&view.to_ansi()), &visible);
    }

    #[test]
    fn junk_never_spoils_what_follows((language, sample) in select(&SAMPLES), junk in soup()) {
        // These would pair with a later closer, and rightly so.
        let junk = junk.replace("/*", "/ *").replace("\"\"\"", "\" \"");
        let both = annotate(&code(language, format!("{junk}\n{sample}")));
        prop_assert!(both.ends_with(&annotate(&code(language, sample))));
    }
}
