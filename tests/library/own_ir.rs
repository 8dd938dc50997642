//! Every view, for an IR that a printer or a language file describes.

use irview::{Format, IrDisplay, Language, View, code, diff, doc::*, passes, sil};
use proptest::{collection::vec, prelude::*};

use crate::properties::seeded;

/// A function whose values and blocks are numbered from `first`.
fn countdown(first: usize, step: &str, width: usize) -> View {
    let (v, b) = (|n: usize| ("#", first + n), |n: usize| ("block ", first + n));
    let operands = list("(", (value_use(v(0)), step), ")");
    let top = (value_def(v(1)), ": ", type_name("int"), " = ", keyword("sub"), operands);
    let test =
        (keyword("loop"), " ", value_use(v(1)), " ", branch_when("again", b(0)), fall_through());
    let body = (
        (block_def(b(0)), indent(2, (line(), top, line(), test))),
        (block_def(b(1)), indent(2, (line(), keyword("give"), " ", value_use(v(1))))),
    );
    let header = ("proc count", parens(value_def(v(0))));
    let other = function_def("other", "proc other");
    Doc::of(lines((other, function_def("count", (header, line(), lines(body))))))
        .width(width)
        .view()
}

fn edges(graph: View) -> Vec<String> {
    let dot = graph.render(Format::Dot);
    dot.lines()
        .filter(|line| line.contains("\" -> \""))
        .map(|line| line.trim().replace('"', ""))
        .collect()
}

#[test]
fn a_printer_gets_picking_renumbering_and_graphs() {
    let view = countdown(0, "1", 100);
    assert_eq!(view.clone().function("other").to_string(), "proc other\n");
    assert!(diff(&view, countdown(7, "1", 100)).stat().unwrap().is_empty());
    assert_eq!(diff(&view, countdown(7, "2", 100)).stat().unwrap().to_string(), "+1 -1");
    for width in [100, 10] {
        let view = countdown(0, "1", width).function("count");
        assert_eq!(
            edges(view.clone().cfg()),
            [
                "block 0 -> block 0 [label=again, color=darkorange, penwidth=2];",
                "block 0 -> block 1;"
            ]
        );
        assert_eq!(
            edges(view.dataflow()),
            ["#0 -> #1;", "#1 -> loop [label=int];", "#1 -> give [label=int];"]
        );
    }
}

#[test]
fn stages_are_blamed() {
    let stages = [("parse", 0, "1"), ("renumber", 5, "1"), ("unroll", 5, "2")];
    let blame = passes(stages.map(|(pass, first, step)| (pass, countdown(first, step, 100))))
        .blame()
        .to_string();
    let line = |text| blame.lines().find(|line| line.contains(text)).unwrap();
    assert!(line("sub(").contains("unroll"), "{blame}");
    assert!(!line("give").contains("unroll") && !line("give").contains("renumber"), "{blame}");
}

#[test]
fn the_sil_printer_marks_what_the_language_knows() {
    let text = "sil @f : $(Bool, Int) -> Int {\nbb0(%0 : $Bool, %1 : $Int):\n  cond_br %0, bb1, bb2\n\nbb1:\n  \
        %2 = copy_value %1 : $Int\n  br bb2\n\nbb2:\n  return %1 : $Int\n}\n";
    let module: sil::Module = text.parse().unwrap();
    let ends = |graph| {
        edges(graph)
            .iter()
            .map(|edge| edge.split([';', '[']).next().unwrap().trim().to_owned())
            .collect::<Vec<_>>()
    };
    let marked = Doc::of(&module).view();
    assert_eq!(marked.language().name(), "text");
    assert_eq!(ends(marked.clone().cfg()), ["bb0 -> bb1", "bb0 -> bb2", "bb1 -> bb2"]);
    assert_eq!(ends(marked.dataflow()), ends(code("sil", text).dataflow()));
}

fn example(name: &str) -> Language {
    let path = format!("{}/languages/{name}.json", env!("CARGO_MANIFEST_DIR"));
    Language::from_json(std::fs::read_to_string(path).unwrap()).unwrap()
}

#[test]
fn qbe_falls_through() {
    let text = "export function w $f(w %n) {\n@start\n\t%a =w add %n, 1 # @no\n@loop\n\tjnz %a, @loop, @end\n@end\n\tret %a\n}\n";
    let view = code(example("qbe"), text);
    assert_eq!(
        edges(view.clone().cfg()),
        ["@start -> @loop;", "@loop -> @loop [color=darkorange, penwidth=2];", "@loop -> @end;"]
    );
    assert_eq!(
        edges(view.clone().dataflow()),
        ["%n -> %a [label=w];", "%a -> jnz [label=w];", "%a -> ret [label=w];"]
    );
    assert!(crate::support::annotate(&view).contains(
        "‹variable %a› =‹type w› ‹keyword add› ‹variable %n›, ‹number 1› ‹comment # @no›"
    ));
}

#[test]
fn gos_log_is_a_history() {
    let dump = |pass: &str, n: u8, op: &str| {
        format!(
            "  pass {pass} begin\n  pass {pass} end [1{n} ns]\nf func(int) int\n  b1:\n    (+{n}) v{n} = Arg <int> {{a}}\n    \
             Plain -> b{n}\n  b{n}: <- b1\n    (?) v9 = {op} <int> v{n}\n    Ret v9\nname a[int]: [v{n}]\n"
        )
    };
    let log =
        [dump("number lines", 2, "Copy"), dump("phielim", 3, "Copy"), dump("late opt", 3, "Neg64")]
            .concat();
    let view = passes(code(example("go-ssa"), log));
    let steps: Vec<_> = view
        .steps()
        .unwrap()
        .iter()
        .map(|step| format!("{} {} {}", step.pass, step.unit, step.stat))
        .collect();
    assert_eq!(steps, ["number lines f +7 -0", "late opt f +1 -1"]);
    assert_eq!(edges(view.after(3).cfg()), ["b1 -> b3;"]);
}

#[test]
fn noirs_branches_pass_arguments() {
    let text = "acir(inline) fn pick f0 {\n  b0(v0: u1, v1: Field):\n    jmpif v0 then: b1, else: b2\n  b1():\n    \
        jmp b2(v1)\n  b2(v2: Field):\n    return v2\n}\n";
    let view = code(example("noir-ssa"), text).function("pick");
    assert_eq!(edges(view.clone().cfg()), ["b0 -> b1;", "b0 -> b2;", "b1 -> b2;"]);
    assert!(edges(view.dataflow()).contains(&"jmp -> v2;".into()));
}

#[test]
fn a_description_may_name_a_grammar() {
    let own = Language::from_json(r#"{"version": 1, "name": "own", "grammar": "llvm"}"#).unwrap();
    assert_eq!(crate::support::annotate(&code(&own, "ret")), "‹keyword ret›");
    assert_eq!(crate::support::annotate(&code(own.highlighted_as(&Language::TEXT), "ret")), "ret");
}

#[test]
fn mistakes_in_a_description_have_their_place() {
    for (field, message) in [
        (r#""valeu": "x""#, "line 2, column 8: unknown field `valeu`"),
        (r#""value": "(x""#, "line 2, column 15: invalid regular expression: unclosed group"),
        (r#""function": "fn""#, "line 2, column 18: this pattern needs a group"),
        (r#""grammar": "nope""#, "line 2, column 19: no built-in language is named `nope`"),
        (r#""value": "\bx""#, "line 2, column 16: in JSON, `\\b` is a backspace"),
    ] {
        let error = Language::from_json(format!("{{\"version\": 1, \"name\": \"x\",\n {field}}}"))
            .unwrap_err();
        assert!(error.to_string().starts_with(message), "{error}");
    }
    let newer = Language::from_json(r#"{"future": 1, "version": 2}"#).unwrap_err();
    assert!(newer.to_string().contains("of version 1, and not 2"), "{newer}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_patterns_give_views_or_errors(patterns in vec(r"(\^|\$|\.|é|\\w|\\b|\\s|%| |a|1|\(\.\*\)|\(\)){1,4}", 14), text in "[ a1%é=#\"{}\n]{0,60}") {
        let keys = "value label symbol type keyword ignore end block branch stop function definition before_pass after_pass";
        let mut json = serde_json::json!({"version": 1, "name": "any", "comment": "#"});
        keys.split(' ').zip(patterns).for_each(|(key, pattern)| json[key] = format!("({pattern})").into());
        let view = code(Language::from_json(json).unwrap(), &text);
        prop_assert_eq!(crate::support::html_text(&view.to_html()), text);
        prop_assert!(diff(&view, &view).stat().unwrap().is_empty());
        for other in [view.clone().cfg(), view.clone().dataflow(), view.clone().simplify(), passes(&view)] {
            prop_assert!(!other.to_html().is_empty());
        }
    }
}
