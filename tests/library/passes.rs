use irview::{Source, View, passes};
use proptest::{collection::vec, prelude::*};

use crate::{files::Trickle, properties::seeded, support::html_text};

fn list(view: &View) -> Vec<String> {
    view.steps()
        .unwrap()
        .iter()
        .map(|step| format!("{} {} {} {}", step.index, step.pass, step.unit, step.stat))
        .collect()
}

fn function(name: &str, body: &str) -> String {
    format!("define void @{name}() {{\n{body}  ret void\n}}\n")
}

fn after(pass: &str, unit: &str, ir: &str) -> String {
    format!("; *** IR Dump After {pass} on {unit} ***\n{ir}")
}

fn mlir_after(pass: &str, ir: &str) -> String {
    format!("// -----// IR Dump After {pass} //----- //\n{ir}")
}

fn mlir_log(dumps: &[&str]) -> View {
    passes((1..).zip(dumps).map(|(n, ir)| mlir_after(&format!("P{n}"), ir)).collect::<String>())
}

const LOAD: &str = "  %1 = load i8, ptr @x\n";

fn log() -> String {
    let module =
        |functions: &[&str]| format!("; ModuleID = 'm'\n@x = global i8 0\n{}", functions.concat());
    let [f, g, bare_f] = [function("f", LOAD), function("g", LOAD), function("f", "")];
    [
        "warning: first\n".into(),
        after("VerifierPass", "[module]", &module(&[&f, &g])),
        after("DCEPass", "f", &bare_f),
        after("SROAPass", "g", &g),
        "remark: in between\n".into(),
        after("SROAPass", "f", &bare_f),
        after("GlobalDCEPass", "[module]", &module(&[&bare_f])),
        "# *** IR Dump After Instruction Selection (isel) ***:\n# Machine code for function f: IsSSA\n  RET 0\n# End machine code for function f.\n".into(),
    ]
    .concat()
}

#[test]
fn each_dump_is_compared_with_the_last_of_its_unit() {
    let view = passes(log());
    let changed = [
        "1 VerifierPass [module] +10 -0",
        "2 DCEPass f +0 -1",
        "5 GlobalDCEPass [module] +0 -4",
        "6 Instruction Selection (isel) f +3 -0",
    ];
    assert_eq!(list(&view), changed);
    assert_eq!(list(&view.clone().all()).len(), 6);
    assert_eq!(
        list(&view.clone().all().function("g")),
        ["1 VerifierPass [module] +5 -0", "3 SROAPass g +0 -0", "5 GlobalDCEPass [module] +0 -4"]
    );
    assert_eq!(list(&view.clone().pass("global-dce")), [changed[2]]);
    assert!(
        view.clone()
            .pass("SRAOPass")
            .check()
            .unwrap_err()
            .to_string()
            .contains("did you mean `SROAPass`")
    );
    assert_eq!(list(&passes(log().replace('\n', "\r\n"))), changed);
    insta::assert_snapshot!(view.to_string());
}

#[test]
fn a_log_that_is_cut_off_shows_what_it_has_and_says_so() {
    let body = "  call void @a()\n  call void @b()\n  call void @c()\n";
    let whole = after("A", "f", &function("f", body));
    let cut = passes(
        whole.clone()
            + &after("B", "f", "define void @f() {\n  call void @new()\n  call void @a()\n"),
    );
    assert_eq!(list(&cut)[1], "2 B f +1 -0");
    assert!(
        cut.to_string().ends_with("The log is cut off at line 11, in the dump after B on f.\n")
    );

    let crashed = passes(
        whole.clone()
            + "PLEASE submit a bug report\nStack dump:\n0.\tRunning pass <B>\n #0 0x1 main\n",
    );
    let html = html_text(&crashed.to_html());
    assert!(html.contains("ends in a crash") && html.contains("Running pass <B>\n #0 0x1 main"));
    assert!(!passes(whole).to_string().contains("The log"));
}

#[test]
fn with_dumps_only_before_passes_a_change_is_the_last_ones() {
    let before = |pass, body| after(pass, "f", &function("f", body)).replace("After", "Before");
    let view = passes([before("A", LOAD), before("B", LOAD), before("C", "")].concat());
    assert_eq!(list(&view), ["2 B f +0 -1"]);
    assert!(view.to_string().contains("does not show what C on f did"));
}

#[test]
fn what_a_loop_pass_did_is_not_put_down_to_the_next_pass() {
    let looping = |flag: &str, id: u8| {
        format!("1:\n  %2 = add {flag}i8 1, 1\n  br label %1, !llvm.loop !{id}\n")
    };
    let whole = |flag| format!("define void @f() {{\n  br label %1\n\n{}}}\n", looping(flag, 0));
    let fragment = |flag| format!("\n; Preheader:\n  br label %1\n\n; Loop:\n{}", looping(flag, 9));
    let unit = "loop %<unnamed loop> in function f";
    let log = [
        after("A", "f", &whole("")),
        after("B", "f", &whole("")),
        after("Idle", unit, &fragment("")),
        after("IndVars", unit, &fragment("nsw ")),
        after("SROA", "f", &whole("nsw ")),
    ];
    assert_eq!(list(&passes(log.concat()))[1..], [format!("4 IndVars {unit} +1 -1")]);
}

#[test]
fn print_changed_is_read_in_its_forms() {
    let log = format!(
        "*** IR Dump At Start ***\n; ModuleID = 'm'\n{}*** IR Dump After A on f omitted because no change ***\n*** IR Pass PassManager<Function> on f ignored ***\n",
        function("f", LOAD)
    );
    let marked_up =
        " \n-  %1 = load i8, ptr @x\n-  %2 = add i8 1, 1\n+  %1 = add i8 1, 1\n   ret void\n";
    for dump in [&function("f", ""), marked_up] {
        assert_eq!(
            list(&passes(format!("{log}*** IR Dump After B on f ***\n{dump}")).all()),
            ["1 A f +0 -0", "2 B f +0 -1"]
        );
    }
}

#[test]
fn an_mlir_function_is_the_same_alone_as_in_its_module() {
    let banner = |pass: &str| format!("// -----// IR Dump After {pass} //----- //\n");
    let module = "#map = affine_map<(d0) -> (d0)>\nmodule {\n  func.func @f() {\n    affine.apply #map(%a)\n  }\n}\n";
    let alone = "func.func @f() {\n  affine.apply affine_map<(d0) -> (d0)>(%a)\n}\n";
    let view = passes([&banner("A (a)"), module, &banner("CSE (cse)"), alone].concat()).all();
    assert_eq!(list(&view.exact()), ["1 A (a) [module] +6 -0", "2 CSE (cse) f +0 -0"]);
}

#[test]
fn tvm_and_pairs() {
    let dump = |name, body| {
        format!(
            "After Running Pass: transform.PassInfo(opt_level=0, name=\"{name}\")\n@T.prim_func\ndef f():\n    {body}\n"
        )
    };
    assert_eq!(list(&passes(dump("A", "a") + &dump("B", "b")))[1], "2 B [module] +1 -1");

    let pushed = vec![
        ("parse", function("f", LOAD)),
        ("idle", function("f", LOAD)),
        ("dce", function("f", "")),
    ];
    assert_eq!(list(&passes(&pushed)), ["1 parse  +4 -0", "3 dce  +0 -1"]);
    assert!(passes("ret void").check().unwrap_err().to_string().contains("no pass dumps"));
}

#[test]
fn a_notebook_lists_every_pass_even_if_it_cannot_hold_every_diff() {
    let body =
        |pass| (0..200).map(|line| format!("  call void @f{pass}x{line}()\n")).collect::<String>();
    let log: String = (0..200)
        .map(|pass| after(&format!("Pass{pass}"), "f", &function("f", &body(pass))))
        .collect();
    let bundle = passes(log).to_bundle().unwrap();
    assert!(
        !bundle.is_cut && bundle.html.contains("Pass199") && bundle.html.contains("diffs left out")
    );
}

#[test]
fn passes_are_picked_by_index_and_by_what_they_add() {
    assert_eq!(list(&passes(log()).pass(2)), ["2 DCEPass f +0 -1"]);
    assert_eq!(list(&passes(log()).adding("RET")), ["6 Instruction Selection (isel) f +3 -0"]);
    let mangled = passes(after("A", "_Z1fv", &function("_Z1fv", ""))).demangle();
    assert_eq!(list(&mangled), ["1 A f() +3 -0"]);
}

#[test]
fn modules_are_compared_whole() {
    let module = |group| {
        format!(
            "; ModuleID = 'm'\n{}attributes #0 = {{ cold }}\nattributes #1 = {{ hot }}\n",
            function("f", &format!("  call void @g() #{group}\n"))
        )
    };
    let first = after("A", "[module]", &module(0));
    assert_eq!(
        list(&passes(first.clone() + &after("B", "[module]", &module(1))))[1..],
        ["2 B [module] +1 -1"]
    );
    for cut in [after("B", "[module]", "; ModuleID = 'm'\n"), "; *** IR Dump Aft".into()] {
        let view = passes(first.clone() + &cut);
        assert!(list(&view).len() == 1 && view.to_string().contains("is cut off"), "{view}");
    }
}

#[test]
fn machine_code_is_known_by_its_dump_and_not_its_banner() {
    let dump = |pass, body| {
        format!(
            "*** IR Dump After {pass} on f ***\n# Machine code for function f: X\n{body}# End machine code for function f.\n"
        )
    };
    assert_eq!(list(&passes(dump("A (a)", "  NOP\n") + &dump("B (b)", "")))[1], "2 B (b) f +0 -1");
    assert_eq!(irview::Language::detect("--- |\n  ; ModuleID = 'a'\n").name(), "llvm-mir");
}

#[test]
fn nested_modules_are_told_apart() {
    let inner = |body| format!("module {{\n  func.func @f() {{\n    {body}\n  }}\n}}\n");
    let outer = format!("module {{\n  {}  {}}}\n", inner("a.b"), inner("c.d"));
    let view = mlir_log(&[&outer, "func.func @f() {\n  c.d\n}\n", &inner("a.b"), &outer]);
    assert_eq!(list(&view).len(), 1, "{view}");

    let [a, b] = ["a.b", "c.d"].map(|body| inner(body).replace("module", "gpu.module @k"));
    let view = mlir_log(&[&format!("module {{\n{a}{b}}}\n"), &b, &a, &b]);
    assert_eq!(list(&view).len(), 1, "{view}");
}

fn unnamed_module(pass: &str, function: &str, body: &str) -> String {
    let module = format!("module {{\n  func.func @{function}() {{\n    {body}\n  }}\n}}\n");
    mlir_after(pass, &module)
}

#[test]
fn sibling_modules_do_not_replace_each_other() {
    let log = [
        unnamed_module("CSE", "f", "a.b"),
        unnamed_module("CSE", "g", "c.d"),
        unnamed_module("Fold", "f", "a.b"),
        unnamed_module("Fold", "g", "e.f"),
    ];
    assert_eq!(
        list(&passes(log.concat())),
        ["1 CSE [module] +5 -0", "2 CSE [module] +5 -0", "4 Fold [module] +1 -1"]
    );
}

#[test]
fn a_module_outlives_the_renaming_of_its_functions() {
    let log = unnamed_module("CSE", "f", "a.b") + &unnamed_module("Mangle", "g", "a.b");
    assert_eq!(list(&passes(log))[1], "2 Mangle [module] +3 -3");
}

#[test]
fn a_kernel_is_not_taken_for_a_shorter_namesake() {
    let kernel = |body| format!("gpu.func @k() {{\n{body}  gpu.return\n}}\n");
    let (a, b) = (kernel(""), kernel("  gpu.barrier\n"));
    let module = format!("module {{\ngpu.module @a {{\n{a}}}\ngpu.module @b {{\n{b}}}\n}}\n");
    assert_eq!(list(&mlir_log(&[&module, &a, &b, &module])).len(), 1);
}

#[test]
fn mlir_passes_run_on_any_operation() {
    let cases = [
        ("\"gpu.func\"() ({\n  a.?\n}) {sym_name = \"k\"} : () -> ()\n", "k"),
        ("hw.module @m(in %a : i1) {\n  a.?\n}\n", "m"),
        ("\"some.graph\"() <{sym_name = \"g\"}> ({\n  a.?\n})\n", "g"),
        ("some.graph @g {\n  a.?\n}\n", "g"),
    ];
    for (ir, unit) in cases {
        let view = mlir_log(&[&ir.replace('?', "b"), &ir.replace('?', "c")]);
        assert_eq!(list(&view)[1], format!("2 P2 {unit} +1 -1"));
    }
}

#[test]
fn removing_the_end_of_a_module_is_told_from_cutting_it_off() {
    let kept = format!("; ModuleID = 'm'\n{}", function("f", ""));
    let log = |end: &str| {
        let whole = format!("{kept}\n{}{end}", function("g", ""));
        passes(after("VerifierPass", "[module]", &whole) + &after("DCE", "[module]", &kept))
    };
    assert_eq!(list(&log(""))[1], "2 DCE [module] +0 -3");
    assert_eq!(list(&log("\n!0 = !{}\n")).len(), 1);
}

#[test]
fn a_pass_on_a_declaration_changes_nothing() {
    let (declaration, f) = ("func.func private @d(i32)\n", "func.func @f() {\n  return\n}\n");
    let module = format!("module {{\n{declaration}{f}}}\n");
    assert_eq!(list(&mlir_log(&[&module, declaration, f, &module])).len(), 1);
}

#[test]
fn a_log_reads_the_same_from_a_web_page_or_after_a_byte_order_mark() {
    let mlir =
        ["a.b", "c.d"].map(|op| mlir_after("CSE", &format!("func.func @f() {{\n  {op}\n}}\n")));
    for log in [log(), mlir.concat()] {
        let expected = list(&passes(&log));
        assert_eq!(list(&passes(log.replace(' ', "\u{a0}"))), expected);
        let joined = log.replace("; ***", "\u{feff}; ***").replace("// -", "\u{feff}// -");
        assert_eq!(list(&passes(joined)), expected);
    }
}

#[test]
fn with_dumps_only_before_passes_a_new_function_is_put_down_to_the_module_pass() {
    let (f, g) = (function("f", ""), function("g", LOAD));
    let module =
        |pass, functions: &str| after(pass, "[module]", &format!("; ModuleID = 'm'\n{functions}"));
    for between in [String::new(), after("DCE", "g", &g)] {
        let log = [module("Extract", &f), between, module("Verify", &format!("{f}{g}"))].concat();
        assert_eq!(list(&passes(log.replace("After", "Before"))), ["1 Extract [module] +4 -0"]);
    }
}

#[test]
fn kernels_of_one_name_are_known_by_their_modules() {
    let kernel = |module, body| {
        format!("gpu.module @{module} {{\n  gpu.func @k() {{\n    {body}\n  }}\n}}\n")
    };
    let (a, b) = (kernel("a", "gpu.x"), kernel("b", "gpu.y\n    gpu.z"));
    let lowered = [kernel("a", "nvvm.x"), kernel("b", "nvvm.x")];
    for start in [&[&*format!("module {{\n{a}{b}}}\n")][..], &[&a, &b]] {
        let later = [("Lower", &lowered[0]), ("Lower", &lowered[1]), ("Fold", &lowered[0])];
        let dumps =
            start.iter().map(|ir| ("CSE", *ir)).chain(later.map(|(pass, ir)| (pass, &**ir)));
        let view = passes(dumps.map(|(pass, ir)| mlir_after(pass, ir)).collect::<String>());
        let stats: Vec<_> =
            view.steps().unwrap().iter().map(|step| step.stat.to_string()).collect();
        assert_eq!(stats[start.len()..], ["+1 -1", "+1 -2"]);
    }
}

#[test]
fn a_loop_is_recognised_although_it_was_renumbered() {
    let looping = |first: u8, kind: &str| {
        let steps = ["add i8 1, 1", "mul i8 1, 1", "load i8, ptr @x", kind, "xor i8 1, 1"];
        let lines: String =
            (first..).zip(steps).map(|(n, step)| format!("  %{n} = {step}\n")).collect();
        format!("head{first}:\n{lines}  br label %head{first}\n")
    };
    let log = after("A", "f", &format!("define void @f() {{\n{}}}\n", looping(1, "shl i8 1, 1")))
        + &after(
            "B",
            "loop %head in function f",
            &format!("\n; Loop:\n{}", looping(2, "or i8 1, 1").replace("xor", "and")),
        );
    assert!(list(&passes(log))[1].ends_with("+2 -2"));
}

#[test]
fn a_cut_in_a_line_a_loop_or_a_diff_invents_nothing_and_is_reported() {
    let looping = "\n; Loop:\n1:\n  call void @g()\n  br i1 %c, label %1, label %2\n\n; Exit blocks\n2:\n  ret void\n";
    let cases = [
        ("f", function("f", LOAD)),
        ("loop %1 in function f", looping.into()),
        ("loop %1 in function f", "\n; Loop:\n1:\n  call void @g()\n  br label %1\n".into()),
        ("f", " \n   call void @g()\n   ret void\n\n".into()),
    ];
    for (unit, dump) in cases {
        let (first, banner) = (after("A", unit, &dump), after("B", unit, ""));
        let log = |end: usize| passes(format!("{first}{banner}{}", &dump[..end]));
        assert_eq!(log(dump.len()).ending(), None);
        for end in dump.find("  ").unwrap() + 3..dump.trim_end().len() {
            let view = log(end);
            assert!(view.ending().is_some_and(|ending| ending.contains("cut off")), "{end}{view}");
            assert!(!list(&view).iter().any(|step| step.starts_with('2')), "{end}{view}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// A stream drops the dumps that repeat, and a string keeps them.
    #[test]
    fn a_streamed_log_is_the_same_log(dumps in vec((0..5usize, 0..8usize, 1..4usize), 1..12), step in 1..300usize) {
        let texts = [
            function("f", LOAD),
            function("f", ""),
            function("g", LOAD),
            function("f", "make: noise inside\n  store i8 0, ptr @x\n"),
            function("f", LOAD) + "warning: after\n",
            format!("; ModuleID = 'm'\n{}", function("f", LOAD)),
            "\n; Loop:\n1:\n  br label %1\n".into(),
            String::new(),
        ];
        let banners = ["After A on f", "Before B on f", "After B on f", "After C on [module]", "After D on f omitted because no change"];
        let mut log = String::new();
        for (banner, text, times) in dumps {
            for time in 0..times {
                let banner = banners[(banner + time) % 5];
                let text = if banner.contains("omitted") { "" } else { &texts[text] };
                log += &format!("; *** IR Dump {banner} ***\n{text}");
            }
        }
        let streamed = Source::new("log", Trickle { bytes: log.as_bytes(), step }).into_passes(|_, _| {});
        prop_assert_eq!(streamed.all().number().to_string(), passes(&log).all().number().to_string());
    }
}
