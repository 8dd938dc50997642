use irview::{Error, IrDisplay, sil::*};
use proptest::{prelude::*, sample::select};

use crate::{
    properties::seeded,
    support::{annotate, disagreement, tokens},
};

/// One instruction of each form.
const TYPED: &str = include_str!("fixtures/typed.sil");
const SAMPLE: &str = include_str!("../samples/sample.sil");

fn reprint(text: &str) -> String {
    text.parse::<Module>().unwrap().to_string()
}

#[test]
fn each_form_is_typed_and_prints_back() {
    for line in TYPED.lines() {
        let instruction: Instruction = line.parse().unwrap();
        assert!(instruction.is_typed(), "{line}");
        assert_eq!(instruction.to_string(), line);
        assert_eq!(disagreement(&instruction.view()), None);
    }
}

#[test]
fn spacing_is_made_regular() {
    // The arguments of `@opened` are kept as text.
    let text = TYPED.replace(r#"("01", any P)"#, "");
    for input in [
        text.replace(' ', " \t "),
        text.replace(", ", ",").replace(" = ", "="),
        text.replace(", ", "\r\n,\n"),
    ] {
        assert_eq!(reprint(&input), text);
    }
    assert_eq!(
        reprint("sil@f:$()->()\n{bb0:%0=tuple()\nreturn %0}"),
        "sil @f : $() -> () {\nbb0:\n  %0 = tuple ()\n  return %0\n}\n"
    );
}

#[test]
fn a_module_keeps_its_comments_and_what_is_outside_the_model() {
    let module: Module = SAMPLE.parse().unwrap();
    insta::assert_snapshot!(module);
    assert_eq!(tokens(&module.to_string()), tokens(SAMPLE));
    assert_eq!(disagreement(&module.view()), None);
    let json = serde_json::to_string(&module).unwrap();
    assert_eq!(serde_json::from_str::<Module>(&json).unwrap(), module);
}

#[test]
fn what_is_kept_as_text_is_still_highlighted() {
    let new_form: Instruction = "%1 = load [future] %0 : $*Int // c".parse().unwrap();
    assert!(!new_form.is_typed());
    assert_eq!(
        annotate(&new_form.view()),
        "‹variable %1› = ‹keyword load› ‹attribute [future]› ‹variable %0› : ‹type $*Int› ‹comment // c›"
    );
    let text = "sil @f : $(A & B) -> () {\n[global: read]\nbb0(%0 : $A & B):\n  unreachable\n}";
    let function: Function = text.parse().unwrap();
    assert!(matches!(function.blocks[0].arguments[0].ty.kind(), TypeKind::Unknown(_)));
    assert_eq!(function.blocks[0].terminator(), Some(&Terminator::Unreachable));
    assert_eq!(function.to_string(), text);
}

#[test]
fn odd_spaces_and_comments_print_stably() {
    for text in [
        "\x0c",
        "\n\u{feff}x",
        "x\r\r\ny",
        "sil @f : $T { x /**/ }",
        "sil @f : $T { return%0 /**/ }",
        "sil @f : $T {\nb(%0 : ${}\n): }",
        "%0 = metatype $u\n\u{a0}.e",
        "sil @f : $@a \u{2003}",
        "sil @f : $T /**/ {\n br x\n}",
    ] {
        assert_eq!(reprint(&reprint(text)), reprint(text), "{text:?}");
    }
    assert_eq!(reprint("(%0) = tuple ()\n() = tuple ()\n"), "(%0) = tuple ()\n() = tuple ()\n");
}

#[test]
fn broken_structure_is_located() {
    for (text, place, message) in [
        ("\nsil @f : $() -> () {\nbb0:\n  unreachable\n", (2, 1), "this function is not closed"),
        ("sil @f : $() -> () {\nbb0:\nsil @g : $T", (1, 1), "this function is not closed"),
        ("%τ = string_literal utf8 \"abc\n", (1, 26), "this string is not closed"),
        ("sil @f : $T {\n  %1 = tuple (%0\n  return %1\n}", (2, 14), "this `(` is not closed"),
        ("%0 = metatype $Array<Int\n", (1, 21), "this `<` is not closed"),
        ("load [take %0 : $*Int\n", (1, 6), "this `[` is not closed"),
        ("class C {\n", (1, 9), "this `{` is not closed"),
        ("sil @f : $T\n}", (2, 1), "this `}` closes nothing"),
        ("/* a", (1, 1), "this comment is not closed"),
    ] {
        let Err(Error::Syntax { line, column, message: found, excerpt }) = text.parse::<Module>()
        else {
            panic!("{text}")
        };
        assert_eq!(((line, column), &*found), (place, message));
        assert_eq!(excerpt, format!("  {}\n {:column$}^", text.lines().nth(line - 1).unwrap(), ""));
    }
}

#[test]
fn types_nest_to_the_limit_and_are_refused_past_it() {
    for (open, close) in
        [("A<", ">"), ("(", ")"), ("*", ""), ("() -> ", ""), ("", "?"), ("@in ", "")]
    {
        let nested =
            |depth| format!("%0 = metatype ${}A{}\n", open.repeat(depth), close.repeat(depth));
        assert_eq!(reprint(&nested(256)), nested(256));
        for depth in [257, 100_000] {
            let error = nested(depth).parse::<Module>().unwrap_err().to_string();
            assert!(error.contains("limit of 256 levels") && error.len() < 1000);
        }
    }
    let built = (0..100_000).fold(Type::named("A"), |inner, _| Type::tuple([inner]));
    assert_eq!(built.to_string().len(), 200_001);
}

#[test]
fn nodes_are_built_by_hand() {
    let t = Type::named("T");
    let ty = Type::function([t.address()], t.member("Element"))
        .generic(&["T"], [t.conforms_to("Sequence")]);
    let method = DeclRef::new(["Comparable", "<="]).kind(DeclKind::Getter);
    let block = Block::new("bb0")
        .argument_with("%0", TypeAttribute::Guaranteed, "C")
        .define(1, Operation::FloatLiteral { ty: "F".into(), value: Number::bits(1f32.to_bits()) })
        .define(2, Operation::StructExtract { operand: "%0".into(), member: method })
        .push(Instruction::from(Terminator::Unreachable).at(Location::new("a\"b.swift", 1, 2), 3));
    let function = Function::new("f", ty)
        .linkage(Linkage::Hidden)
        .attribute(FunctionAttribute::Ossa)
        .block(block);
    let module = Module::new([function, Function::new("@g", "T")]);
    insta::assert_snapshot!(module);
    assert_eq!(module.to_string().parse::<Module>().unwrap(), module);
}

fn any_type() -> impl Strategy<Value = Type> {
    select(vec!["Int", "τ_0_0", "Builtin.Word"]).prop_map(Type::named).prop_recursive(
        4,
        24,
        3,
        |inner| {
            let some = |fewest| prop::collection::vec(inner.clone(), fewest..3);
            prop_oneof![
                some(0).prop_map(Type::tuple),
                some(1).prop_map(|arguments| Type::named("Array")
                    .specialized(arguments)
                    .member("Index")),
                (some(0), inner.clone())
                    .prop_map(|(parameters, result)| Type::function(parameters, result)),
                inner.clone().prop_map(|ty| ty.attributed(TypeAttribute::Owned).address()),
                (inner.clone(), inner)
                    .prop_map(|(ty, bound)| ty.generic(&["T"], [Type::named("T").equals(bound)])),
            ]
        },
    )
}

/// The samples, with a few ranges deleted or replaced by other tokens.
fn mutant() -> impl Strategy<Value = String> {
    let edit = (
        any::<prop::sample::Index>(),
        0..12usize,
        "(/\\*|\\*/|//|->|sil |[\n\r\x0c\u{2003} \"\\\\(){}<>\\[\\],:=%$@#!.0é])?",
    );
    (select(vec![TYPED, SAMPLE]), prop::collection::vec(edit, 1..5)).prop_map(|(text, edits)| {
        let mut text = text.to_owned();
        for (at, length, replacement) in edits {
            let at = at.index(text.len());
            text.replace_range(
                text.floor_char_boundary(at)..text.floor_char_boundary(at + length),
                &replacement,
            );
        }
        text
    })
}

proptest! {
    // `PROPTEST_CASES=1000000 cargo test --release mutants` makes a fuzzer of these.
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_type_round_trips(ty in any_type()) {
        prop_assert_eq!(ty.to_string().parse::<Type>()?, ty);
    }

    #[test]
    fn a_string_round_trips(value in "(?s).{0,12}|[\0-\x7f]{0,12}") {
        let literal: StringLiteral = StringLiteral::from(&*value).to_string().parse()?;
        prop_assert_eq!(literal.value(), Some(value));
    }

    #[test]
    fn mutants_are_refused_or_print_whole_and_stably(text in mutant()) {
        if let Ok(module) = text.parse::<Module>() {
            let printed = module.view().to_string();
            prop_assert_eq!(tokens(&printed), tokens(&text));
            prop_assert_eq!(printed.parse::<Module>()?.to_string(), printed);
        }
    }
}
