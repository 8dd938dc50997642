use irview::{IrDisplay, sil::*};

use crate::{
    corpus, folder,
    support::{disagreement, tokens},
};

const INVALID: [&str; 2] = ["parser-errors.sil", "dump-demangled-vtables.sil"];

fn modules() -> impl Iterator<Item = (String, String, Module)> {
    folder("sil").filter_map(|(path, text)| {
        let name = path.file_name()?.to_str().filter(|name| !INVALID.contains(name))?.to_owned();
        let module = text.parse().unwrap_or_else(|error| panic!("{name}: {error}"));
        Some((name, text, module))
    })
}

fn is_dump(name: &str) -> bool {
    name.starts_with("dump-") || name == "large.sil"
}

#[test]
fn libsils_samples_are_typed_and_print_back_exactly() {
    for name in ["AvgPool1D.sil", "libsil-instructions.txt"] {
        let text = std::fs::read_to_string(corpus().join("sil").join(name)).unwrap();
        let (wide, tight) =
            (text.replace(" : ", "\t:\n  "), text.replace(" : ", ":").replace(", ", ","));
        for input in [&text, &wide, &tight, &text.replace(", ", "  ,  ").replace('(', " ( ")] {
            let module: Module = input.parse().unwrap();
            assert_eq!(module.to_string(), text);
            assert!(!format!("{module:?}").replace("Unknown,", "").contains("Unknown"), "{name}");
            assert!(!module.items.iter().any(|item| matches!(item, Item::Text(_))));
        }
    }
}

#[test]
fn printing_loses_no_token_and_is_stable() {
    for (name, text, module) in modules() {
        let printed = module.to_string();
        assert!(tokens(&printed) == tokens(&text), "{name}");
        assert!(printed.parse::<Module>().unwrap().to_string() == printed, "{name}");
    }
}

#[test]
fn nearly_all_that_compilers_wrote_is_typed() {
    let (mut typed, mut all) = (0, 0);
    for (_, _, module) in modules().filter(|(name, ..)| is_dump(name)) {
        for instruction in module.functions().flat_map(Function::instructions) {
            typed += usize::from(instruction.is_typed());
            all += 1;
        }
    }
    println!("{typed} of {all} instructions are typed");
    assert!(all > 0 && typed * 100 >= all * 99);
}

#[test]
fn the_printer_and_the_grammar_agree_on_scopes() {
    for (name, _, module) in modules().filter(|(name, ..)| is_dump(name)) {
        assert_eq!(disagreement(&module.view()), None, "{name}");
    }
}
