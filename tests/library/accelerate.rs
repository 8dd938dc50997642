use irview::{
    Error, IrDisplay,
    accelerate::{ast::Program, *},
};
use proptest::prelude::*;

use crate::{properties::seeded, support::disagreement};

fn exp(json: &str) -> Result<Program, Error> {
    Program::from_json(&format!(r#"{{"program": {json}, "kind": "exp"}}"#))
}

fn problem(value: impl IrDisplay) -> String {
    value.view().check().unwrap_err().to_string()
}

#[test]
fn the_builder_counts_the_indices() {
    let program = let_in(use_vector("a\u{e}Hé1".chars()), |text| {
        let2_in(scanl_prime(|a, b| a - b, -1, text), |sums, total| {
            let scale = |x| cond(lt(x, 0.05), 2.0 * x * x, -at(total, index_nil()) / size(text));
            stencil(scale, Boundary::Constant((-2.5f32).into()), sums)
        })
    });
    insta::assert_snapshot!(program.doc().width(70));
    assert_eq!(disagreement(&program.view()), None);
    let json = serde_json::to_string(&Program::Acc(program.build().unwrap())).unwrap();
    assert!(json.contains(r#"{"Size":{"Avar":2}}"#) && json.contains("\"Scanl'\""));
    assert_eq!(Program::from_json(&json).unwrap().to_string(), program.to_string());
}

#[test]
fn a_malformed_tree_is_an_error() {
    assert!(problem(ast::Exp::Var(0)).contains("out of scope"));
    assert!(problem(ast::Acc::Avar(usize::MAX)).contains("out of scope"));
    assert!(problem(tuple(Vec::<Exp>::new())).contains("has 0"));
    let inner_use = lambda(|x| at(unit(x), index_nil()));
    assert!(problem(inner_use).contains("outside its function"));
    let mut escaped = None;
    let _ = let_in(unit(1), |a| *escaped.insert(a));
    assert!(problem(let_in(unit(2), |_| escaped.unwrap())).contains("outside its `let`"));
}

#[test]
fn arrays_are_truncated_past_a_thousand_elements() {
    assert!(use_vector(0..1000).to_string().ends_with(",999])"));
    assert!(use_vector(0..1001).to_string().ends_with(",999] {truncated at 1000 elements})"));
}

#[test]
fn floats_are_written_as_haskell_writes_them() {
    let shown = |value: Value| value.to_string();
    for (float, text) in [
        (0.1, "0.1"),
        (0.09, "9.0e-2"),
        (9999999.0, "9999999.0"),
        (1e7, "1.0e7"),
        (-0.0, "-0.0"),
        (5e-324, "5.0e-324"),
        (1e23, "9.999999999999999e22"),
        (f64::NEG_INFINITY, "-Infinity"),
    ] {
        assert_eq!(shown(float.into()), text);
    }
    assert_eq!(shown(9e9f32.into()), "8.999999e9");
}

#[test]
fn json_nests_to_the_limit_and_is_refused_past_it() {
    let nested = |depth| {
        exp(&format!("{}\"IndexNil\"{}", r#"{"IndexHead":"#.repeat(depth), "}".repeat(depth)))
    };
    let program = nested(10_000).unwrap();
    assert_eq!(program.to_string().matches("indexHead").count(), 10_000);
    assert!(program == program.clone() && serde_json::to_string(&program).is_ok());
    for depth in [10_001, 1_000_000] {
        assert!(nested(depth).unwrap_err().to_string().contains("limit of 10000 levels"));
    }
}

#[test]
fn a_built_tree_of_any_depth_prints_and_drops() {
    let deep = (0..200_000).fold(pi(), |inner, _| negate(inner));
    assert_eq!(deep.to_string().matches("negate").count(), 200_000);
}

#[test]
fn bad_json_is_located() {
    let error = exp("\n {\"Vra\": 0}").unwrap_err();
    assert!(
        matches!(&error, Error::Syntax { line: 2, message, .. } if message.contains("`Vra`")),
        "{error}"
    );
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_float_reads_back(double in prop::num::f64::ANY, single in prop::num::f32::ANY) {
        let text = |value: Value| value.to_string();
        prop_assert_eq!(format!("{:?}", text(double.into()).parse::<f64>()?), format!("{double:?}"));
        prop_assert_eq!(format!("{:?}", text(single.into()).parse::<f32>()?), format!("{single:?}"));
    }
}
