//! "No differences" is a promise about meaning. In every language and under every option, one
//! real change is always shown, and a renaming never is.

use irview::{View, code, diff};
use proptest::{prelude::*, sample::select};

use crate::properties::seeded;

/// In each text, `‹0›` to `‹3›` are local names that may be renamed, and `«a|b»` is `a`, with `b`
/// as a real change. The function `f` depends on every change.
const TEXTS: [(&str, &str); 15] = [
    (
        "llvm",
        "%T = type { «i8|i16» }\n@g = global i8 «1|2»\n\
         define i8 @f(i8 %‹0›) {\n  %‹1› = load i8, ptr «@g|@h»\n  %‹2› = «add|sub» «nsw |»i8 %‹0›, %«‹1›|‹0›»\n  \
         alloca %T\n  br label %‹3›\n‹3›:\n  ret i8 %«‹2›|‹1›»\n}\n",
    ),
    (
        "mlir",
        "#map = affine_map<() -> («1|2»)>\nmemref.global @g : i8 = «1|2»\n\
         func.func @f(%‹0›: i8) {\n  %‹1› = memref.get_global @g\n  %‹2› = «a.add|a.sub» %‹0›, %«‹1›|‹0›» {m = #map}\n  \
         cf.br ^bb‹3›\n^bb‹3›:\n  return %«‹2›|‹1›» : «i8|i16»\n}\n",
    ),
    (
        "sil",
        "sil_global @g : $«Int|Bool»\nsil @f : $(Int) -> Int {\nbb0(%‹0› : $Int):\n  %‹1› = global_addr @g : $*Int\n  \
         %‹2› = «load|copy_value» %«‹1›|‹0›» : $*Int\n  br bb‹3›\nbb‹3›:\n  return %«‹2›|‹0›» : $Int\n}\n",
    ),
    (
        "mir",
        "fn f(_1: u8) -> u8 {\n    let _‹0›: u8;\n    let _‹1›: «u8|i8»;\n    let _‹2›: u8;\n    bb0: {\n        _‹1› = const «1|2»_u8;\n        \
         _‹2› = «Add|Sub»(copy _‹0›, copy _«‹1›|‹0›»);\n        goto -> bb‹3›;\n    }\n    bb‹3›: {\n        \
         _0 = move _«‹2›|‹1›»;\n        return;\n    }\n}\n",
    ),
    (
        "clif",
        "function %f(i8) -> i8 {\nblock0(v‹0›: i8):\n    v‹1› = iconst.i8 «1|2»\n    v‹2› = «iadd|isub» v‹0›, v«‹1›|‹0›»\n    \
         jump block‹3›\nblock‹3›:\n    return v«‹2›|‹1›»\n}\n",
    ),
    (
        "llvm-mir",
        "# Machine code for function f: IsSSA\nbb.0:\n  %‹0›:gr32 = COPY «$edi|$esi»\n  %‹1›:gr32 = MOV32ri «1|2»\n  \
         %‹2›:gr32 = «ADD32rr|SUB32rr» %‹0›, %«‹1›|‹0›»\n  JMP_1 %bb.‹3›\nbb.‹3›:\n  RET %«‹2›|‹1›»\n\
         # End machine code for function f.\n",
    ),
    (
        "asm",
        "\t.type f,@function\nf:\n.LBB0_‹0›:\n\t«addl|subl» .LCPI0_‹2›(%rip), «%eax|%ebx»\n.LBB0_‹1›:\n\tjne .LBB0_«‹0›|‹1›»\n\t\
         jmp .LBB0_‹1›\n\t.size f, .-f\n\t.section .rodata\n.LCPI0_‹2›:\n\t.long «1|2»\n",
    ),
    (
        "ptx",
        ".const .b8 k[1] = {«1|2»};\n.entry f()\n{\n\t.reg .b32 %r<99>;\n\tld.const.u32 %r‹0›, [k];\n\tmov.u32 %r‹1›, «%tid.x|%tid.y»;\n\t\
         «add|sub».s32 %r‹2›, %r‹0›, %r«‹1›|‹0›»;\n\tbra $L__BB0_‹3›;\n$L__BB0_‹3›:\n\tst.u32 [k], %r«‹2›|‹1›»;\n}\n",
    ),
    (
        "spirv",
        "%int = OpTypeInt «32|64» 1\n%‹0› = OpConstant %int «1|2»\n%f = OpFunction %int None %fn\n%‹3› = OpLabel\n\
         %‹1› = OpSNegate %int %‹0›\n%‹2› = «OpIAdd|OpISub» %int %‹0› %«‹1›|‹0›»\nOpReturnValue %«‹2›|‹1›»\nOpFunctionEnd\n",
    ),
    (
        "hlo",
        "ENTRY f {\n  a.‹0› = f32[] parameter(0)\n  b.‹1› = f32[] constant(«1|2»)\n  \
         c.‹2› = «f32|f16»[] «add|subtract»(a.‹0›, «b.‹1›|a.‹0›»)\n  ROOT d.‹3› = f32[] abs(«c.‹2›|b.‹1›»)\n}\n",
    ),
    (
        "wat",
        "(module\n  (global $g i32 (i32.const «1|2»))\n  (func $f (param $p‹0› i32) (local $l‹1› i32)\n    block $B‹2›\n      \
         global.get $g\n      local.get «$p‹0›|$l‹1›»\n      «i32.add|i32.sub»\n      br_if $B‹2›\n    end\n  )\n)\n",
    ),
    (
        "tvmscript",
        "@R.function\ndef f(x: R.Tensor):\n    lv‹0› = R.«exp|log»(x)\n    lv‹1› = R.add(lv‹0›, R.const(«1|2»))\n    \
         lv‹2› = R.add(lv‹0›, lv«‹1›|‹0›»)\n    return lv«‹2›|‹1›»\n",
    ),
    (
        "gimple",
        "int f (int n)\n{\n  <bb 1‹0›> :\n  _‹0› = n_‹3›(D) «+|-» «1|2»;\n  s_‹1› = «g|h» (_‹0›, «top|end»);\n  goto <bb «1‹1›|1‹0›»>;\n\n  \
         <bb 1‹1›> :\n  # _‹2› = PHI <s_‹1›(1‹0›)>\n  return _«‹2›|‹0›»;\n}\n",
    ),
    (
        "jaxpr",
        "let g = { lambda ; a:f32[]. let b:f32[] = «sin|cos» a in (b,) } in\nlet f = { lambda ; c:f32[«2|3»] d:f32[]. let\n    \
         e:f32[] = jit[name=g jaxpr=g] «c|d»\n    h:f32[] = add e «1.0|2.0»:f32[]\n  in («h|e»,) } in\n",
    ),
    (
        "objdump",
        "0000000000001‹0› <f>:\n  1‹0›:\t01 c5 \t«add|sub»    $«0x1|0x2»,%eax\n  2‹1›:\t75 00 \tjne    «1‹0›|2‹1›» <f+0x‹0›>\n  \
         3‹2›:\te8 00 \tcall   9‹3› <«g|h»>\n  4‹3›:\t8b 05 \tmov    0x‹1›(%rip),%eax  # 8‹1› <t+«0x4|0x8»>\n",
    ),
];

/// The text with these `names`, and with the change of this index.
fn write(text: &str, names: &[u8], change: Option<usize>) -> String {
    let mut out = String::new();
    for (index, piece) in text.split(['«', '»']).enumerate() {
        out += match piece.split_once('|') {
            Some((_, changed)) if change == Some(index / 2) => changed,
            Some((original, _)) => original,
            None => piece,
        };
    }
    (0..).zip(names).fold(out, |out, (n, name)| out.replace(&format!("‹{n}›"), &name.to_string()))
}

fn with_options(view: View, options: [bool; 4]) -> View {
    let methods: [fn(View) -> View; 4] =
        [View::no_debug, View::simplify, View::demangle, |view| view.function("f")];
    methods
        .into_iter()
        .zip(options)
        .fold(view, |view, (method, is_on)| if is_on { method(view) } else { view })
}

fn names() -> impl Strategy<Value = Vec<u8>> {
    Just(Vec::from_iter(2..12)).prop_shuffle()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_change_always_shows_and_a_renaming_never(
        (language, text) in select(&TEXTS), old in names(), new in names(), options: [bool; 4],
    ) {
        let compare = |change| {
            let sides = [write(text, &old, None), write(text, &new, change)].map(|text| code(language, text));
            with_options(diff(&sides[0], &sides[1]), options)
        };
        prop_assert!(compare(None).stat().unwrap().is_empty(), "{}", compare(None));
        for change in 0..text.matches('«').count() {
            prop_assert!(!compare(Some(change)).stat().unwrap().is_empty(), "change {change} is hidden");
        }
    }
}
