use irview::{Format, View, code};

use crate::support::{SAMPLES, ansi_text, html_text, spans};

const MODULE: &str = "\
@g = global i32 0

; Function Attrs: nounwind
define i32 @_ZN3geo4areaEi(i32 %side) !dbg !0 {
    #dbg_value(i32 %side, !1, !DIExpression(), !2)
  %sides = mul i32 %side, %side, !dbg !2 ; %side
  ret i32 %sides, !dbg !2, !annotation !1
}

declare void @elsewhere()

define void @map() {
  ret void
}

define void @map_get() {
  ret void
}

!0 = distinct !DISubprogram(name: \"area\")
";

fn module() -> View {
    code("llvm", MODULE)
}

fn names(view: View) -> Vec<String> {
    let name = |line: &str| line.rsplit("  ").next().unwrap().to_owned();
    view.outline().to_string().lines().map(name).collect()
}

fn error(view: View) -> String {
    view.check().unwrap_err().to_string()
}

#[test]
fn the_closest_kind_of_match_picks() {
    for query in [
        "_ZN3geo4areaEi",
        "@_ZN3geo4areaEi",
        "geo::area(int)",
        "geo::area",
        "area",
        "eo::ar",
        "3geo",
    ] {
        assert_eq!(names(module().function(query)), ["_ZN3geo4areaEi"], "{query}");
    }
    assert_eq!(names(module().function("map")), ["map"]);
    assert_eq!(names(module().function("ma")), ["map", "map_get"]);
    assert_eq!(
        error(module().function("aera")),
        "no function matches `aera`; did you mean `area`?"
    );
    assert!(error(module().function("zzz")).ends_with("there are `geo::area`, `map`, `map_get`"));
}

#[test]
fn a_path_needs_no_generic_arguments() {
    let cases = [
        ("twice", "_ZN3geo5twiceIiEET_S1_"),
        ("Box::get", "_ZN3BoxIiE3getEv"),
        ("P::new", "_RNvMC1rNtB2_1P3new"),
        ("P::fmt", "_RNvXC1rNtB2_1PNtB2_4Show3fmt"),
        ("r::id", "_RINvC1r2idmEB2_"),
        ("S::~S()", "_ZN1SD2Ev"),
        ("S::~S() [deleting]", "_ZN1SD0Ev"),
        ("half", "_Z4halfi"),
    ];
    let symbols = cases.iter().map(|(_, symbol)| *symbol).chain([
        "_Z10twice_morev",
        "_RNvC1r4idle",
        "_Z4halfIlEvv",
    ]);
    let ir: String = symbols.map(|name| format!("define void @{name}() {{\n}}\n")).collect();
    for (query, symbol) in cases {
        assert_eq!(names(code("llvm", &ir).function(query)), [symbol]);
    }
}

#[test]
fn constructors_and_destructors_keep_their_parameters_and_stay_apart() {
    for (symbol, name) in [
        ("_ZN1SC2IiEET_c", "S::S<int>(int, char)"),
        ("__ZN1SIiEC1IS_IcEEERT_", "S<int>::S<S<char> >(S<char>&) [complete]"),
        ("_ZN1SIiEC2Ec", "S<int>::S(char)"),
        ("_ZN1SD0Ev", "S::~S() [deleting]"),
        ("_ZN1SD2Ev", "S::~S()"),
        ("_ZN1S2C1IiEEvT_", "void S::C1<int>(int)"),
    ] {
        assert_eq!(code("text", symbol).demangle().to_string(), name);
    }
}

#[test]
fn demangling_quotes_whole_names_and_leaves_data_alone() {
    for (language, text, expected) in [
        ("llvm", "_Z1fv-1: br label %a._Z1fv", "\"f()-1\": br label %\"a.f()\""),
        (
            "llvm",
            "@\"_Z1fv\" = global [5 x i8] c\"_Z1fv\"",
            "@\"f()\" = global [5 x i8] c\"_Z1fv\"",
        ),
        ("mlir", "llvm.mlir.global @_Z1fv(\"_Z1fv\")", "llvm.mlir.global @\"f()\"(\"_Z1fv\")"),
    ] {
        assert_eq!(code(language, text).demangle().to_string(), expected);
    }
}

#[test]
fn each_language_finds_its_functions() {
    let cases = [
        (
            "mlir",
            "module {\n  func.func private @decl(i32 {a})\n  tt.func @f(%a: i32,\n      %b: i32) {\n  x {\n  }\n  }\n  func.func @g() { return }\n}",
            "3:7  5 lines  f\n8:8   1 line  g\n",
        ),
        (
            "sil",
            "sil @decl : $() -> ()\nsil_vtable A {\n}\n\n// f()\nsil [ossa] @$s1f : $() -> () {\nbb0:\n} // end",
            "5:8  4 lines  $s1f\n",
        ),
        (
            "mir",
            "fn <impl at a.rs:1:1: 1:9>::f(_1: u8) -> u8 {\n    bb0: {\n    }\n}\nconst N: u8 = const 1_u8;\n",
            "1:4  4 lines  <impl at a.rs:1:1: 1:9>::f\n",
        ),
        ("clif", "function u0:3(i32) {\nblock0:\n}\n", "1:3  3 lines  u0:3\n"),
        (
            "wat",
            "(module\n  (func (;0;) (type 0)\n    nop) ;; )\n  (func (export \"e\") nop))",
            "2:3  2 lines  0\n4:4   1 line  e\n",
        ),
        (
            "ptx",
            ".extern .func g\n(\n)\n;\n.func (.param .b32 r) f(\n\t.param .b32 a\n)\n{\n{\n}\n}\n",
            "5:11  7 lines  f\n",
        ),
        ("asm", "f:\n.L1:\n\tret\n\t.size f, .-f\ntable:\n\t.long 1\n", "1:4  4 lines  f\n"),
        (
            "asm",
            "\t.type f,@function\nf:\n\tnop\nagain:\n\tjne again\n\t.size f, .-f\n",
            "1:6  6 lines  f\n",
        ),
        (
            "asm",
            "\t.globl n\nn:\n\t.long 1\n\t.seh_proc f\nf:\n\tret\n\t.seh_endproc\n",
            "4:7  4 lines  f\n",
        ),
        ("asm", "f:\n.seh_proc f\n$inner:\n\tret\n\t.seh_endproc\n", "1:5  5 lines  f\n"),
        (
            "asm",
            "f:\n\tret\n\t.def g;\n\t.globl g\ng:\n\tret\n",
            "1:2  2 lines  f\n3:6  4 lines  g\n",
        ),
        (
            "mlir",
            "\"func.func\"() <{sym_name = \"d\"}> ({\n}) : () -> ()\n\"func.func\"() ({\n  a.b\n}) {sym_name = \"f\"}\n",
            "3:5  3 lines  f\n",
        ),
        (
            "spirv",
            "OpName %4 \"main\"\n%4 = OpFunction %2 None %3\nOpFunctionEnd\n",
            "2:3  2 lines  main\n",
        ),
        (
            "hlo",
            "HloModule m\n\nENTRY %main.3 (x: f32[]) -> f32[] {\n  ROOT x = f32[]{} parameter(0)\n}\n",
            "3:5  3 lines  main.3\n",
        ),
        (
            "tvmscript",
            "class M:\n    @T.prim_func\n    def f():\n        a\n\n    @R.function\n    def g(): ...\n",
            "2:4  3 lines  f\n6:7  2 lines  g\n",
        ),
        ("python", "def f():\n    \"\"\"\nx\n\"\"\"\ny\n", "1:4  4 lines  f\n"),
        (
            "llvm-mir",
            "# Machine code for function f: IsSSA\nbb.0:\n# End machine code for function f.\n",
            "1:3  3 lines  f\n",
        ),
    ];
    for (language, text, outline) in cases {
        assert_eq!(code(language, text).outline().to_string(), outline, "{language}");
    }
}

#[test]
fn each_language_hides_its_debug_information() {
    let cases = [
        (
            "mlir",
            "x.y(%a: i1 loc(\"a)\":1:2)) loc(fused[#loc1])\n#loc1 = loc(unknown)\n",
            "x.y(%a: i1)",
        ),
        (
            "mlir",
            "#di_a = #llvm.di_b<>\n#l = #x.y<a = 1, start = #loc1, end = loc(fused<#di_a>[#loc])>\nx.y {d = [#di_a], e = #loc, f = #local}\n",
            "#l = #x.y<a = 1>\nx.y {f = #local}",
        ),
        (
            "sil",
            "sil_scope 1 { }\n  return %0, loc \"a\":1:2, scope 1 // id: %1\n",
            "  return %0 // id: %1",
        ),
        ("mir", "    debug a => _1;\n    return; // scope 0 at a.rs:1:1\n", "    return;"),
        ("clif", "@001f                               return\n", "    return"),
        (
            "asm",
            "\t.loc 1 2\n\tret\n\t.section .debug_info\n\t.long 1\n\t.text\n",
            "\tret\n\t.text",
        ),
        ("ptx", "\t.loc 1 2\n\tret;\n\t.section .debug_info\n\t{\n.b8 1\n\t}\n", "\tret;"),
        ("spirv", "OpSource GLSL 450 %1 \"a\nb\"\nOpLine %1 2 0\nOpReturn\n", "OpReturn"),
        (
            "hlo",
            "FileNames\n1 \"a.py\"\n  x = f32[] add(a, b), metadata={op_name=\"}\"}\n",
            "  x = f32[] add(a, b)",
        ),
        ("llvm-mir", "  DBG_VALUE $edi\n  RET 0, debug-location !5; a.c:1:2\n", "  RET 0"),
    ];
    for (language, text, expected) in cases {
        let shown = code(language, text).no_debug().to_string();
        let (rest, note) = shown.trim_end().rsplit_once('\n').unwrap();
        assert_eq!(rest, expected, "{language}");
        assert!(note.contains("Debug information hidden: 1") || note.contains(" lines"), "{note}");
    }
}

#[test]
fn a_remark_in_machine_ir_is_a_yaml_comment() {
    assert_eq!(code("llvm-mir", "name: f\n").title("Before").to_string(), "# Before\nname: f\n");
}

#[test]
fn options_combine() {
    let view = module().function("area").demangle().no_debug().number().title("Area");
    let marked =
        module().underline("%side").note(7, "returns\nhere").highlight(13..=13).context(0).number();
    insta::assert_snapshot!(format!("{view}\n{marked}"));
}

#[test]
fn lines_keep_their_numbers_and_are_checked() {
    assert_eq!(
        module().lines(12..14).number().to_string(),
        "12 define void @map() {\n13   ret void\n"
    );
    assert_eq!(module().function("map").lines(13..).to_string(), "  ret void\n}\n");
    assert_eq!(error(module().lines(0..2)), "lines are counted from 1");
    assert_eq!(error(module().lines(21..)), "there is no line 21, but only 20 lines");
    assert_eq!(error(module().note(99, "x")), "there is no line 99, but only 20 lines");
    assert_eq!(
        error(module().underline_span(1, 30..)),
        "line 1: there is no column 30, but only 17 columns"
    );
    assert!(error(module().underline("%sid")).contains("nowhere"));
    assert!(error(module().function("map").lines(1..3)).contains("none of those lines"));
    assert!(error(module().function("map").note(1, "lost")).contains("line 1 has a mark"));
}

#[test]
fn a_tooltip_has_the_other_spelling() {
    assert!(module().demangle().to_html().contains(r#"title="_ZN3geo4areaEi""#));
    assert!(module().to_bundle().unwrap().html.contains(r#"title="geo::area(int)""#));
    let rust = code("asm", "\tcall _RNvC1a1f ; _ZN1a1g17h0123456789abcdefE\n").demangle();
    assert_eq!(rust.to_string(), "\tcall a::f ; a::g\n");
}

#[test]
fn options_change_neither_the_text_nor_its_scopes() {
    for (language, sample) in SAMPLES {
        // Only a whole listing has no tooltips on its symbols.
        let sample = &sample.replace("@$s", "@");
        let (plain, whole) = (code(language, sample), code(language, sample).lines(1..));
        assert_eq!(whole.to_html(), plain.to_html());
        assert_eq!(whole.to_ansi(), plain.to_ansi());
        let scoped =
            |view| spans(view).into_iter().filter(|(scope, _)| scope.is_some()).collect::<Vec<_>>();
        assert_eq!(scoped(&whole), scoped(&plain));
    }
}

#[test]
fn titles_and_notes_stay_text() {
    let hostile = "<img src=x>\x1b]0;\"";
    let view = module().title(hostile).note(1, hostile);
    for shown in
        [html_text(&view.to_html()), ansi_text(&view.to_ansi()), view.render(Format::Monochrome)]
    {
        assert_eq!(shown.matches("<img src=x>␛]0;\"").count(), 2);
    }
}

#[test]
fn a_heading_leaves_out_long_template_arguments() {
    let argument = "A".repeat(120);
    let ir = format!("define void @_ZN3BoxI120{argument}EltEv() {{\n}}");
    assert!(code("llvm", ir).cfg().to_string().starts_with("Box<…>::operator<: 0 blocks"));
}

fn many_functions(count: usize) -> View {
    let body = "  %1 = add i32 1, 2\n".repeat(18);
    code(
        "llvm",
        (0..count)
            .map(|index| format!("define void @f{index}() {{\n{body}}}\n"))
            .collect::<String>(),
    )
}

#[test]
fn a_notebook_folds_a_long_module() {
    let folds = |view: View| view.to_bundle().unwrap().html.matches("<details>").count();
    assert_eq!(
        [many_functions(15), many_functions(16), many_functions(16).unfold()].map(folds),
        [0, 16, 0]
    );

    let bundle = many_functions(5000).to_bundle().unwrap();
    let text = html_text(&bundle.html);
    assert!(bundle.html.len() < 1_000_000 && !bundle.is_cut);
    assert!(text.contains("5,000 functions · 100,000 lines") && text.contains("left out"));
    assert!((0..5000).step_by(99).all(|index| text.contains(&format!("f{index}  20 lines"))));
}
