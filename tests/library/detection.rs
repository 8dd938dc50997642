use irview::{Language, code};

use crate::support::SAMPLES;

#[test]
fn whole_modules() {
    for (language, sample) in SAMPLES {
        assert_eq!(Language::detect(sample).name(), language);
    }
}

#[test]
fn fragments() {
    for (language, text) in [
        ("llvm", "%2 = add nsw i32 %0, 1"),
        ("llvm", "ret void"),
        ("llvm", "store ptr null, ptr %3, align 8"),
        ("llvm", "warning: unused\n*** IR Dump After X ***\ndefine void @f() {"),
        ("llvm", "-  %1 = fmul <4 x float> %a, %b\n+  br label %exit"),
        ("mlir", "%0 = \"my.op\"() : () -> i32"),
        ("mlir", "  scf.yield %1 : f32"),
        ("mlir", "%3 = llvm.load %2 : !llvm.ptr -> i32"),
        ("mlir", "#map = affine_map<(d0) -> (d0)>"),
        ("sil", "%1 = load %0 : $*Int"),
        ("sil", "strong_retain %0\nreturn %1"),
        ("sil", "%0 = integer_literal $Builtin.Int64, 1"),
        ("tvmscript", "@T.prim_func\ndef f(): ..."),
        ("tvmscript", "lv = R.nn.relu(x)"),
        ("tvmscript", "for i in range(4):\n    A[i] = 0"),
        ("text", ""),
        ("text", "Dear all, we declare 100% of it done."),
        ("ptx", "add.s32 %r1, %r2, 1;"),
        ("asm", "pushq %rbp\nmovq %rsp, %rbp"),
        ("mir", "_3 = Add(copy _1, const 1_u32);"),
        ("clif", "v2 = iadd v0, v1"),
        ("wat", "(local.get $x)"),
        ("hlo", "%a = f32[8]{0} add(%b, %c)"),
        ("spirv", "%3 = OpFAdd %float %1 %2"),
        ("llvm-mir", "%1:gr32 = COPY $edi"),
        ("text", "block $B0\n  br_if $B0  ;; label = @1"),
        ("text", "fn0 = %foo(i32) -> i64"),
    ] {
        assert_eq!(Language::detect(text).name(), language, "{text}");
    }
}

#[test]
fn names_aliases_and_extensions_ignore_case() {
    for (name, language) in
        [("LLVM", "llvm"), ("ll", "llvm"), ("llvm-ir", "llvm"), ("TIR", "tvmscript")]
    {
        assert_eq!(code(name, "").language().name(), language);
    }
    assert_eq!(Language::for_path("a/KERNEL.MLIR").unwrap().name(), "mlir");
    assert!(Language::for_path("mlir").is_none());
}
