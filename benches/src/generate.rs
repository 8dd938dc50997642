//! Fresh inputs: random programs, compiled by real compilers. Nothing was tuned to these.

use std::{fs, path::Path, process::Command};

use anyhow::{Result, ensure};
use fastrand::Rng;

/// How a source language spells the statements of our programs.
struct Dialect {
    /// With `NAME` and `BODY` to fill in.
    function: &'static str,
    /// With `X` and `Y` for variables, `N` for a number, and `BLOCK`. The first three have no block.
    statements: [&'static str; 6],
}

const CPP: Dialect = Dialect {
    function: "namespace work { int g(int); int NAME(int *p, int a, int b, int c) { BODY return a + b + c; } }\n",
    statements: [
        "X += g(Y);",
        "p[X & 15] ^= Y;",
        "X = p[N] * N + Y;",
        "if (X > N) BLOCK else BLOCK",
        "for (int i = 0; i < X; i++) BLOCK",
        "switch (X) { case 0: BLOCK break; case N: BLOCK }",
    ],
};

const RUST: Dialect = Dialect {
    function: "pub fn NAME(p: &mut [i32], mut a: i32, mut b: i32, mut c: i32) -> i32 { BODY a + b + c }\n",
    statements: [
        "X += Y.pow(N);",
        "p[X as usize] ^= Y;",
        "X = p[N] * N + Y;",
        "if X > N BLOCK else BLOCK",
        "for _ in 0..X BLOCK",
        "match X { 0 => BLOCK, N => BLOCK, _ => {} }",
    ],
};

const MLIR: Dialect = Dialect {
    function: "func.func @NAME(%p: memref<?xi32>, %a: i32, %b: i32, %c: i32, %t: i1) {\n BODY return\n}\n",
    statements: [
        "affine.store %X, %p[N] : memref<?xi32>\n",
        "affine.for %j = 0 to N { %v = affine.load %p[%j] : memref<?xi32>\n %w = arith.muli %v, %X : i32\n affine.store %w, %p[%j] : memref<?xi32> }\n",
        "vector.print %Y : i32\n",
        "scf.if %t BLOCK else BLOCK\n",
        "scf.if %t BLOCK\n",
        "scf.if %t {} else BLOCK\n",
    ],
};

impl Dialect {
    fn program(&self, functions: usize, statements: usize) -> String {
        let rng = &mut Rng::with_seed(1);
        let function = |index| {
            let body: String = (0..statements).map(|_| self.statement(rng, 0)).collect();
            self.function.replace("NAME", &format!("step{index}")).replace("BODY", &body)
        };
        (0..functions).map(function).collect()
    }

    fn statement(&self, rng: &mut Rng, depth: usize) -> String {
        let [x, y] = [(); 2].map(|()| ["a", "b", "c"][rng.usize(..3)]);
        let form = self.statements[rng.usize(..if depth < 3 { 6 } else { 3 })];
        let mut text =
            form.replace('X', x).replace('Y', y).replace('N', &rng.u8(1..10).to_string());
        while text.contains("BLOCK") {
            let block: String =
                (0..rng.usize(1..3)).map(|_| self.statement(rng, depth + 1)).collect();
            text = text.replacen("BLOCK", &format!("{{ {block} }}"), 1);
        }
        text
    }
}

/// Writes `debug.ll`, `old.ll`, `new.ll`, `one.ll`, `machine.mir`, `rust.mir`, `lowered.mlir`,
/// `opt.log` and `mlir.log`, with about `scale` times the usual amount of code.
pub fn inputs(folder: &Path, scale: usize) -> Result<()> {
    fs::write(folder.join("a.cpp"), CPP.program(15 * scale, 4))?;
    fs::write(folder.join("few.cpp"), CPP.program(2 * scale, 4))?;
    fs::write(folder.join("one.cpp"), CPP.program(1, 5 * scale))?;
    fs::write(folder.join("a.rs"), RUST.program(5 * scale, 4))?;
    fs::write(folder.join("a.mlir"), MLIR.program(20 * scale, 4))?;
    let script = "set -e
        clang -O1 -g -S -emit-llvm a.cpp -o debug.ll
        clang -O1 -S -emit-llvm a.cpp -o old.ll
        clang -O1 -S -emit-llvm one.cpp -o one.ll
        clang -O1 -S -mllvm -stop-after=finalize-isel a.cpp -o machine.mir
        opt -S -passes=gvn,reassociate old.ll -o new.ll
        clang -O2 -S -emit-llvm few.cpp -o /dev/null -mllvm -print-after-all 2> opt.log
        rustc -Awarnings --crate-type=lib --emit=mir=rust.mir a.rs
        passes='canonicalize,func.func(affine-loop-unroll),cse,lower-affine,convert-scf-to-cf'
        mlir-opt a.mlir --pass-pipeline=\"builtin.module($passes)\" \
            --mlir-disable-threading --mlir-print-ir-after-all -o lowered.mlir 2> mlir.log";
    ensure!(
        Command::new("sh").args(["-c", script]).current_dir(folder).status()?.success(),
        "a compiler failed"
    );
    Ok(())
}
