use irview::{IrDisplay, accelerate::ast::Program};

use crate::{corpus, support::disagreement};

#[test]
fn every_case_matches_the_original_printer_and_the_grammar() {
    let cases = std::fs::read_to_string(corpus().join("../accelerate/cases.jsonl")).unwrap();
    assert!(!cases.is_empty());
    for json in cases.lines() {
        let case: serde_json::Value = serde_json::from_str(json).unwrap();
        let program = Program::from_json(json).unwrap();
        for (width, text) in case["text"].as_object().unwrap() {
            let view = program.doc().width(width.parse().unwrap()).view();
            assert_eq!(view.to_string(), text.as_str().unwrap(), "{} at {width}", case["name"]);
            assert_eq!(disagreement(&view), None);
        }
        let again = Program::from_json(&serde_json::to_string(&program).unwrap()).unwrap();
        assert_eq!(again.to_string(), program.to_string());
    }
}
