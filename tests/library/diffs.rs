use irview::{Format, Stat, View, code, diff};
use proptest::{
    prelude::*,
    sample::{Index, select},
};

use crate::{
    programs::{Instruction, LANGUAGES, Program, programs},
    properties::seeded,
    support::{ansi_text, html_text},
};

fn compare(language: &str, old: &str, new: &str) -> View {
    diff(code(language, old), code(language, new))
}

fn changes(view: &View) -> Vec<String> {
    view.to_string().lines().filter(|line| line.starts_with(['+', '-'])).map(String::from).collect()
}

fn stat(language: &str, old: &str, new: &str) -> String {
    compare(language, old, new).stat().unwrap().to_string()
}

/// MIR declares each local on a line of its own.
fn one_instruction(language: &str) -> Stat {
    Stat { added: 1 + usize::from(language == "mir"), removed: 0 }
}

fn with_insertion(program: &Program, block: usize, at: usize, opcode: &'static str) -> Program {
    let mut program = program.clone();
    program.0[block]
        .instructions
        .insert(at, Instruction { id: usize::MAX, opcode, operands: [0, 1] });
    program
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn an_instruction_at_the_top_is_the_only_change(language in select(&LANGUAGES), old in programs(), opcode in select(&["add", "sub", "xor"])) {
        let [old, new] = [&old, &with_insertion(&old, 0, 0, opcode)].map(|program| program.print(language));
        let view = compare(language, &old, &new);
        prop_assert_eq!(view.stat().unwrap(), one_instruction(language), "{}", view);
        prop_assert_eq!(compare(language, &new, &old).stat().unwrap().removed, one_instruction(language).added);
        prop_assert!(view.exact().stat().unwrap().removed > 0 || opcode != "xor");
    }

    #[test]
    fn so_is_one_anywhere(language in select(&LANGUAGES), old in programs(), places: [Index; 2], opcode in select(&["add", "sub", "xor"])) {
        let block = places[0].index(old.0.len());
        let new = with_insertion(&old, block, places[1].index(old.0[block].instructions.len() + 1), opcode);
        let view = compare(language, &old.print(language), &new.print(language));
        prop_assert_eq!(view.stat().unwrap(), one_instruction(language), "{}", view);
    }

    #[test]
    fn a_real_change_shows_through_the_renumbering(language in select(&LANGUAGES), old in programs(), places: [Index; 3], kind in 0..3) {
        let mut new = old.clone();
        let (count, block) = (new.0.len(), places[0].get_mut(&mut new.0));
        let instruction = places[1].get_mut(&mut block.instructions);
        match (kind, &mut block.targets[..]) {
            (0, [target, ..]) => *target = 1 + places[2].index(count - 1),
            (1, _) => instruction.operands.reverse(),
            _ => instruction.operands[0] = places[2].index(instruction.id),
        }
        let expected = usize::from(old.print("llvm") != new.print("llvm"));
        let view = compare(language, &old.print(language), &with_insertion(&new, 0, 0, "xor").print(language));
        prop_assert_eq!(view.stat().unwrap(), one_instruction(language) + Stat { added: expected, removed: expected }, "{}", view);
    }

    #[test]
    fn every_format_shows_the_same_lines(language in select(&LANGUAGES), old in programs(), new in programs()) {
        let view = compare(language, &old.print(language), &new.print(language));
        let (lines, Stat { added, removed }) = (changes(&view), view.stat().unwrap());
        prop_assert_eq!(lines.iter().filter(|line| line.starts_with('+')).count(), added);
        prop_assert_eq!(lines.len(), added + removed);
        prop_assert_eq!(ansi_text(&view.to_ansi()), view.to_string());
        let html = html_text(&view.to_html());
        prop_assert!(lines.iter().all(|line| html.contains(line)));
    }

    #[test]
    fn an_exact_diff_rebuilds_both_texts(old in "([ab ]{0,2}\n){0,9}", new in "([ab ]{0,2}\n){0,9}") {
        prop_assume!(old != new);
        let shown = compare("llvm", &old, &new).exact().context(99).to_string();
        let side = |other| shown.lines().filter(|line| !line.starts_with(other)).map(|line| format!("{}\n", &line[1..])).collect::<String>();
        prop_assert_eq!([side('+'), side('-')], [old, new]);
    }
}

const OLD: &str = "\
define i32 @f(i32 %0, i32 %1) {
  %3 = load i32, ptr @g, !range !0
  %4 = sub i32 %0, %1
  %5 = mul i32 %3, %4
  ret i32 %5
}

define void @other() {
  ret void
}

!0 = !{i32 0, i32 10}
!1 = !{i32 0, i32 20}
";

#[test]
fn a_diff_reads_without_colour() {
    let view = compare("llvm", OLD, &OLD.replace("mul", "mul nsw")).context(1);
    insta::assert_snapshot!(format!(
        "{}\n{}",
        view.clone().number(),
        view.side_by_side().width(60)
    ));
}

#[test]
fn only_the_tokens_that_changed_are_emphasised() {
    let ansi = compare("llvm", OLD, &OLD.replace("mul", "mul nsw")).theme("ansi").to_ansi();
    let emphasised: Vec<_> = ansi
        .split("\x1b[7m")
        .skip(1)
        .map(|rest| ansi_text(rest.split("\x1b[0m").next().unwrap()))
        .collect();
    assert_eq!(emphasised, ["nsw"]);
}

#[test]
fn metadata_is_followed_to_its_definition() {
    let renumbered = OLD.replace("!0", "!7").replace("!1", "!0");
    assert_eq!(stat("llvm", OLD, &renumbered), "+0 -0");
    let replaced = compare("llvm", OLD, &OLD.replace("!range !0", "!range !1"));
    assert_eq!(
        changes(&replaced),
        ["-  %3 = load i32, ptr @g, !range !0", "+  %3 = load i32, ptr @g, !range !1"]
    );
    // The function's text is the same, and its meaning is not.
    let swapped = OLD.replace("!0 =", "!2 =").replace("!1 =", "!0 =").replace("!2 =", "!1 =");
    assert_eq!(stat("llvm", OLD, &swapped), "+1 -1");
}

#[test]
fn swapped_parameters_show_even_if_the_header_changed() {
    let new = OLD
        .replace("define i32", "define internal i32")
        .replace("sub i32 %0, %1", "sub i32 %1, %0");
    assert!(changes(&compare("llvm", OLD, &new)).contains(&"+  %4 = sub i32 %1, %0".into()));
}

#[test]
fn names_that_a_fragment_does_not_define_are_taken_literally() {
    assert_eq!(stat("llvm", "%3 = sub i32 %1, %2", "%4 = sub i32 %1, %2"), "+0 -0");
    assert_eq!(stat("llvm", "%3 = sub i32 %1, %2", "%3 = sub i32 %2, %1"), "+1 -1");
    assert_eq!(
        stat("llvm", "call void @puts(ptr @.str.1)", "call void @puts(ptr @.str.2)"),
        "+1 -1"
    );
}

#[test]
fn sibling_regions_may_reuse_a_name() {
    let region = |body: &str| format!("  scf.if %c {{\n{body}  }}\n");
    let second = region("    %0 = test.b\n    test.use %0\n");
    let function = |first: &str| format!("func.func @f(%c: i1) {{\n{}{second}}}\n", region(first));
    let [old, new] = [
        "    %0 = test.a\n    test.use %0\n",
        "    %0 = test.new\n    %1 = test.a\n    test.use %1\n",
    ]
    .map(function);
    assert_eq!(stat("mlir", &old, &new), "+1 -0");
}

#[test]
fn functions_are_matched_by_name() {
    let [f, other, rest] = OLD.splitn(3, "\n\n").collect::<Vec<_>>()[..] else { panic!() };
    let reordered = compare("llvm", OLD, &format!("{other}\n\n{f}\n\n{rest}"));
    assert!(reordered.stat().unwrap().is_empty() && !reordered.exact().stat().unwrap().is_empty());

    let without = compare("llvm", OLD, &format!("{f}\n\n{rest}"));
    assert_eq!(without.clone().function("other").stat().unwrap().to_string(), "+0 -3");
    assert!(without.clone().function("f").stat().unwrap().is_empty());
    assert!(
        without.function("othr").check().unwrap_err().to_string().contains("did you mean `other`")
    );
}

#[test]
fn rust_hashes_go_with_demangling() {
    let function = |hash| format!("define void @_ZN1a1f17h{hash:016x}E() {{\n  ret void\n}}\n");
    let view = compare("llvm", &function(0x0123456789abcdefu64), &function(0xfedcba9876543210));
    assert_eq!(
        [view.stat(), view.demangle().stat()].map(|stat| stat.unwrap().to_string()),
        ["+1 -1", "+0 -0"]
    );
}

#[test]
fn indentation_counts_where_it_has_meaning() {
    assert_eq!(stat("tvmscript", "if a:\n    b\n    c\n", "if a:\n    b\nc\n"), "+1 -1");
    assert_eq!(stat("llvm", "ret  i32 0\n", "\n  ret i32 0"), "+0 -0");
    assert!(compare("llvm", "a\n", "a").exact().to_string().contains("+a\n \\ No line break"));
}

#[test]
fn a_side_that_cannot_be_shown_is_the_error() {
    assert!(
        diff(code("llvm", "a").theme("drak"), "b").render(Format::Text).contains("unknown theme")
    );
    assert!(diff(diff("a", "b"), "c").check().is_err() && code("llvm", "a").stat().is_err());
}

#[test]
fn a_no_break_space_is_a_space() {
    assert_eq!(stat("llvm", "ret i32 0 ; ©", "ret\u{a0}i32 0 ; ©"), "+0 -0");
}

#[test]
fn only_the_words_of_a_comment_count() {
    assert_eq!(stat("llvm", "ret void ; a b", "ret void ;  a\u{a0}b \t"), "+0 -0");
    assert_eq!(stat("llvm", "ret void ; a b", "ret void ; ab"), "+1 -1");
    assert_eq!(stat("llvm", "@s = c\"; a b\"", "@s = c\"; a  b\""), "+1 -1");
}

#[test]
fn too_many_lines_are_refused() {
    let [most, more] = [5_000_000, 5_000_001].map(|lines| code("text", "\n".repeat(lines)));
    assert!(diff(&most, &most).exact().check().is_ok());
    assert!(diff(most, more).check().unwrap_err().to_string().contains("5,000,000 lines"));
}

#[test]
fn what_only_looks_like_a_definition_hides_nothing() {
    let cases = [
        ("llvm", "define void @f(ptr byval(%T1) %p, { %T1, i8 } %q) {\n}", "%T1", "%T2"),
        ("mlir", "%0 = arith.subi %arg0, %arg1 : i32", "%arg1", "%arg2"),
        ("mlir", "func.func @f(%0: i1, %1: i1) { return %0 }", "return %0", "return %1"),
        ("mlir", "%0 = a.b\n%1 = a.b\nc.d %0 : i32, x = 3", "c.d %0", "c.d %1"),
        ("asm", "\t.asciz \"a # @b\"", "@b", "@c"),
        ("sil", "strong_release %1 : $C", "%1", "%2"),
    ];
    for (language, old, from, to) in cases {
        assert_eq!(stat(language, old, &old.replace(from, to)), "+1 -1", "{old}");
    }
    let types = |[a, b]: [u8; 2]| {
        format!("%T{a} = type {{ i8 }}\n%T{b} = type {{ i64 }}\ndefine void @f(%T1 %x) {{\n}}")
    };
    assert_eq!(stat("llvm", &types([1, 2]), &types([2, 1])), "+2 -2");
}

#[test]
fn numbers_anywhere_in_a_name_may_change() {
    let cases = [
        ("asm", "f:\n\tjmp .LBB0_1\n.LBB0_1: // Parent Loop BB0_0\n\tret\n", "BB0", "BB1"),
        ("llvm", "%add3.i = add i8 1, 1\nret i8 %add3.i", "add3", "add4"),
        ("mlir", "%c0 = arith.constant 0\nreturn %c0", "%c0", "%c0_1"),
        ("mlir", "scf.forall (%arg0) in (4) {\n  a.b %arg0\n}", "%arg0", "%arg1"),
        ("hlo", "a.1.clone = f32[] iota()\nb.2 = f32[] abs(a.1.clone)", "a.1", "a.7"),
        ("asm", "f:\n\t.loc 1 5 1 view .LVU1\n\tret\n\t.uleb128 .LVU1\n", "LVU1", "LVU4"),
        ("asm", "f:\n.LBB0_1: @ %loop\n\tb .LBB0_1\n", "BB0", "BB1"),
        ("asm", "f:\n\tadrp x0, l_.str.1@PAGE\nl_.str.1: ; @.str.1\n", "str.1", "str.2"),
        ("llvm-mir", "  @.str.1 = constant i8 0\n  $rdi = MOV64ri @.str.1", "str.1", "str.2"),
        ("sil", "sil_scope 1 { }\nreturn %0, scope 1", "scope 1", "scope 2"),
    ];
    for (language, old, from, to) in cases {
        assert_eq!(stat(language, old, &old.replace(from, to)), "+0 -0", "{old}");
    }
    let function = |header, entry| {
        format!("define i8 @f({header}) {{\n  br label %a\na:\n  %x = phi i8 [ 0, %{entry} ]\n}}")
    };
    assert_eq!(stat("llvm", &function("", 0), &function("i8 %0", 1)), "+1 -1");
}

#[test]
fn a_picked_function_brings_the_definitions_that_it_uses() {
    let module = |text: &str| {
        format!(
            "@.str = constant c\"{text}\"\n@other = constant c\"{text}\"\ndefine ptr @f() {{\n  ret ptr @.str\n}}"
        )
    };
    let view =
        compare("llvm", &module("a"), &module("b").replace("@.str", "@.str.1")).function("f");
    assert_eq!(changes(&view), ["-@.str = constant c\"a\"", "+@.str.1 = constant c\"b\""]);
}

#[test]
fn a_function_that_is_the_same_brings_them_too() {
    // In each, `?` is a constant that `f` depends on, and `¿` one that it does not.
    let cases = [
        ("llvm", "@a = global ptr @b\n@b = global i8 ?\n@c = global i8 ¿\n", "ret ptr @a"),
        ("llvm", "%T = type { i? }\n%U = type { i¿ }\n", "alloca %T"),
        ("llvm", "declare %T @g(i?)\ndeclare %T @h(i¿)\n", "call %T @g()"),
        ("mlir", "#map = affine_map<() -> (?)>\n#map1 = affine_map<() -> (¿)>\n", "a.b #map()"),
        ("mlir", "memref.global @g : i8 = ?\nmemref.global @h : i8 = ¿\n", "memref.get_global @g"),
        ("asm", ".LCPI0_0:\n\t.quad ?\n.LCPI1_0:\n\t.quad ¿\n", "mulsd .LCPI0_0(%rip), %xmm0"),
        ("asm", "k:\n\t.quad .L.str\n\t.long ?\nj:\n\t.long ¿\n", "movl $k, %eax"),
        ("asm", "\t.comm k,?\n\t.comm j,¿\n", "leaq k(%rip), %rax"),
        ("asm", "k:\n\t.long ?\n\t.section .s¿\n\t.long ¿\n\t.type g¿,@function\n.text\n", "jmp k"),
        ("llvm", "!0 = !{!0, !1}\n!1 = !{i8 ?}\n!2 = !{i8 ¿}\n", "ret void, !llvm.loop !0"),
        ("ptx", ".const .b8 k[1] = {?};\n.const .b8 j[1] = {¿};\n", "mov.u64 %rd1, k;"),
    ];
    for (language, outside, body) in cases {
        let function = match language {
            "llvm" => format!("define void @f() {{\n  {body}\n}}\n"),
            "mlir" => format!("func.func @f() {{\n  {body}\n}}\n"),
            "asm" => format!("f:\n\t{body}\n\t.size f, .-f\n"),
            _ => format!(".entry f()\n{{\n  {body}\n}}\n"),
        };
        let text = |used, unused| outside.replace('?', used).replace('¿', unused) + &function;
        let view = compare(language, &text("16", "32"), &text("24", "64")).function("f");
        for view in [view.clone(), view.exact()] {
            let changes = changes(&view);
            assert!(changes.len() == 2 && changes[1].contains("24"), "{outside}{view}");
        }
    }
}

#[test]
fn a_function_that_moves_to_another_module_or_section_has_changed() {
    let function = |body| format!("  func.func @k() {{\n    {body}\n  }}\n");
    let modules = |host: &str, device: &str| {
        format!("module @host {{\n{host}}}\nmodule @device {{\n{device}}}\n")
    };
    let (a, b) = (function("a.a"), function("b.b"));
    let moved = compare("mlir", &modules(&a, ""), &modules("", &a));
    assert_eq!(changes(&moved), ["-module @host {", "+module @device {"]);
    assert_eq!(stat("mlir", &modules(&a, &b), &modules(&b, &a)), "+2 -2");
    let [inner_a, inner_b] = [&a, &b].map(|function| format!(" module @inner {{\n{function} }}\n"));
    assert_eq!(stat("mlir", &modules(&inner_a, &inner_b), &modules(&inner_b, &inner_a)), "+2 -2");
    assert_eq!(stat("mlir", &modules(&a, ""), &modules(&a, "").replace("host", "cpu")), "+1 -1");

    let [f, g] = ["f", "g"].map(|name| format!("{name}:\n\tret\n\t.size {name}, 1\n"));
    let sections = |first: &str, second: &str| format!(".text\n{first}.section .init\n{second}");
    assert_eq!(stat("asm", &sections(&f, &g), &sections(&g, &f)), "+2 -2");
    let moved = compare("asm", &format!(".text\n{f}"), &format!(".section .init\n{f}"));
    assert_eq!(changes(&moved.function("f")), ["-.text", "+.section .init"]);
}

#[test]
fn modules_need_no_names_for_a_move_to_show() {
    // A letter is a function, and brackets are a module.
    let text = |plan: &str| {
        let line = |c| match c {
            '[' => "module {\n".into(),
            '<' => "module @m {\n".into(),
            ']' | '>' => "}\n".into(),
            name => format!("  func.func @{name}() {{\n    return\n  }}\n"),
        };
        plan.chars().map(line).collect::<String>()
    };
    let cases = [
        ("[fg][h]", "[f][gh]", "+3 -3"),
        ("[f][]", "[][f]", "+3 -3"),
        ("[f[g]]", "[[fg]]", "+3 -3"),
        ("[fg]", "[f][g]", "+5 -3"),
        ("[f][g]", "[fg]", "+3 -5"),
        ("[fg]", "[f<g>]", "+3 -0"),
        ("[fg][h]", "[gf][h]", "+0 -0"),
        ("[f][f]", "[][f]", "+0 -3"),
        ("f[g]", "[f]", "+0 -3"),
        ("fg", "[fg]", "+2 -0"),
        ("fg", "<fg>", "+2 -0"),
        ("[f][g]", "[h][f][g]", "+5 -0"),
    ];
    for (old, new, expected) in cases {
        assert_eq!(stat("mlir", &text(old), &text(new)), expected, "{old} to {new}");
    }
}

#[test]
fn the_order_of_functions_counts_only_where_it_has_meaning() {
    let swap = |language, [f, g]: [&str; 2], rest: &str| {
        stat(language, &[f, g, rest].concat(), &[g, f, rest].concat())
    };
    let functions = ["(func $f nop)\n", "(func $g unreachable)\n"];
    assert_eq!(swap("wat", functions, "(export \"main\" (func $f))"), "+0 -0");
    assert_eq!(swap("wat", functions, "(export \"main\" (func 0))"), "+1 -1");
    assert_eq!(swap("wat", functions, "(elem (i32.const 0) 1)"), "+1 -1");
    assert_eq!(swap("asm", ["f:\n\tnop\n", "g:\n\tret\n"], ""), "+2 -2");
    assert_eq!(swap("asm", ["f:\n\tjmp h\n", "g:\n\tret\n"], ""), "+0 -0");
}

#[test]
fn a_block_address_follows_its_block() {
    let users = ["@t = global ptr ?\n", "define ptr @a() {\n  ret ptr ?\n}\n"];
    for (user, is_first) in users.into_iter().flat_map(|user| [(user, true), (user, false)]) {
        let module = |taken: u8, [one, two]: [u8; 2]| {
            let user = user.replace('?', &format!("blockaddress(@f, %{taken})"));
            let f = format!("define i8 @f() {{\n{one}:\n  ret i8 1\n{two}:\n  unreachable\n}}\n");
            if is_first { user + &f } else { f + &user }
        };
        let old = module(1, [1, 2]);
        assert_eq!(stat("llvm", &old, &module(7, [7, 8])), "+0 -0", "{old}");
        assert_ne!(stat("llvm", &old, &module(1, [2, 1])), "+0 -0", "{old}");
    }
}

#[test]
fn hlo_computations_are_renumbered_with_their_callers() {
    let module = |[negate, abs, main]: [u8; 3], called: [u8; 2]| {
        let computation = |number, operation| {
            format!("region.{number} {{\n  ROOT r.{number} = f32[] {operation}()\n}}\n")
        };
        let [first, second] = called;
        computation(negate, "negate")
            + &computation(abs, "abs")
            + &format!(
                "ENTRY main.{main} {{\n  a.1 = f32[] call(), to_apply=region.{first}\n  \
                 b.2 = f32[] conditional(a.1), branch_computations={{region.{first}, region.{second}}}\n}}\n"
            )
    };
    let old = module([1, 2, 3], [1, 2]);
    assert_eq!(stat("hlo", &old, &module([4, 5, 6], [4, 5])), "+0 -0");
    assert_eq!(stat("hlo", &old, &module([2, 3, 4], [2, 3])), "+0 -0");
    assert_eq!(stat("hlo", &old, &module([4, 5, 6], [5, 4])), "+2 -2");
}

#[test]
fn locations_and_derived_comments_do_not_pin_numbers() {
    let cases = [
        (
            "mlir",
            "affine.for %arg? loc(callsite(\"a\"(\"b\") at \"c\")) = 0 to 4 {\n  a.b %arg?\n}",
        ),
        ("sil", "%? = open_existential_addr\n%9 = alloc_stack $T // type-defs: %?"),
        ("mir", "_? = const 1;\n// DBG: _9 = &_?;"),
    ];
    for (language, text) in cases {
        assert_eq!(stat(language, &text.replace('?', "1"), &text.replace('?', "2")), "+0 -0");
    }
}

#[test]
fn a_definition_that_moves_is_no_change_to_its_user() {
    let f = "define void @f() {\n  call void @g(ptr @h)\n}\n";
    let [g, h] = ["declare void @g(ptr)\n", "declare void @h()\n"];
    let view = compare("llvm", &[f, g, h].concat(), &[f, h, g].concat()).function("f");
    assert!(changes(&view).is_empty(), "{view}");

    let text = |data| format!("f:\n\tjmp *k\n\t.size f, 1\nk:\n{data}");
    let view = compare("asm", &text("\t.long 1\n\t.long 2\n"), &text("\t.long 2\n\t.long 1\n"));
    assert_eq!(changes(&view.function("f")).len(), 2);
}

#[test]
fn what_is_printed_in_the_order_of_its_uses_may_move() {
    let module = |[cold, hot]: [u8; 2], order: [usize; 2]| {
        let declarations =
            [format!("declare void @a() #{cold}\n"), format!("declare void @b() #{hot}\n")];
        let groups = [
            format!("attributes #{cold} = {{ cold }}\n"),
            format!("attributes #{hot} = {{ hot }}\n"),
        ];
        let [declarations, groups] =
            [declarations, groups].map(|lines| order.map(|at| &*lines[at]).concat());
        format!("define void @f() {{\n}}\n{declarations}{groups}")
    };
    let (old, new) = (module([0, 1], [0, 1]), module([1, 0], [1, 0]));
    assert_eq!(stat("llvm", &old, &new), "+0 -0");
    assert_eq!(stat("llvm", &old, &new.replace("@a() #1", "@a() #0")), "+1 -1");
    assert_eq!(stat("llvm", &old, &new.replace("hot", "naked")), "+1 -1");
}

#[test]
fn an_assembly_function_takes_its_directives_with_it() {
    let [f, g] = ["f", "g"].map(|name| {
        format!("\t.globl {name}\n\t.p2align 4\n{name}:\n\t.cfi_startproc\n\tret\n\t.size {name}, 1\n\t.cfi_endproc\n")
    });
    assert_eq!(stat("asm", &format!("{f}{g}"), &format!("{g}{f}")), "+0 -0");
    assert_eq!(code("asm", format!("{f}{g}")).function("f").to_string(), f);
}
