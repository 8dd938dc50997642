//! Random functions, printed in six IRs with the numbering that each compiler would give them.

use std::fmt::Write;

use proptest::prelude::*;

pub const LANGUAGES: [&str; 6] = ["llvm", "mlir", "sil", "mir", "clif", "spirv"];

/// Values go by ids that stay the same when the function is edited. 0 and 1 are its parameters.
#[derive(Clone, Debug)]
pub struct Program(pub Vec<Block>);

#[derive(Clone, Debug)]
pub struct Block {
    pub instructions: Vec<Instruction>,
    /// The blocks that it branches to. With none, it returns.
    pub targets: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Instruction {
    pub id: usize,
    pub opcode: &'static str,
    pub operands: [usize; 2],
}

/// With two opcodes, most lines differ only in their numbers. That is the hard case.
pub fn programs() -> impl Strategy<Value = Program> {
    let instruction = (any::<bool>(), any::<[usize; 2]>());
    let block =
        (prop::collection::vec(instruction, 1..6), prop::collection::vec(any::<usize>(), 0..3));
    prop::collection::vec(block, 2..8).prop_map(|blocks| {
        let (count, mut id) = (blocks.len(), 1);
        let mut instruction = |(is_add, operands): (bool, [usize; 2])| {
            id += 1;
            Instruction {
                id,
                opcode: if is_add { "add" } else { "sub" },
                operands: operands.map(|operand| operand % id),
            }
        };
        let block = |(instructions, targets): (Vec<_>, Vec<usize>)| Block {
            instructions: instructions.into_iter().map(&mut instruction).collect(),
            targets: targets.iter().map(|target| 1 + target % (count - 1)).collect(),
        };
        Program(blocks.into_iter().map(block).collect())
    })
}

impl Program {
    pub fn print(&self, language: &str) -> String {
        // LLVM and SPIR-V number blocks and values in one sequence.
        let (mut numbers, mut labels, mut next) =
            (std::collections::HashMap::from([(0, 0), (1, 1)]), Vec::new(), 2);
        for (index, block) in self.0.iter().enumerate() {
            let is_shared = ["llvm", "spirv"].contains(&language);
            labels.push(if is_shared { next } else { index });
            next += usize::from(is_shared);
            for instruction in &block.instructions {
                numbers.insert(instruction.id, next);
                next += 1;
            }
        }
        let value = |id: usize| match language {
            "mir" => format!("_{}", numbers[&id] + 1),
            "clif" => format!("v{}", numbers[&id]),
            _ => format!("%{}", numbers[&id]),
        };
        let prefix = match language {
            "mlir" => "^bb",
            "sil" | "mir" => "bb",
            "clif" => "block",
            _ => "%",
        };
        let label = |block: usize| format!("{prefix}{}", labels[block]);

        let mut text = String::from(match language {
            "llvm" => "define i1 @f(i1 %0, i1 %1) {\n",
            "mlir" => "func.func @f(%0: i1, %1: i1) {\n",
            "sil" => "sil @f : $(Int, Int) -> Int {\n",
            "mir" => "fn f(_1: bool, _2: bool) -> bool {\n",
            "clif" => "function %f(i8, i8) {\n",
            _ => {
                "%f = OpFunction %bool None %type\n%0 = OpFunctionParameter %bool\n%1 = OpFunctionParameter %bool\n"
            }
        });
        for instruction in
            self.0.iter().flat_map(|block| &block.instructions).filter(|_| language == "mir")
        {
            _ = writeln!(text, "    let {}: bool;", value(instruction.id));
        }
        for (index, block) in self.0.iter().enumerate() {
            let name = label(index);
            let preds: Vec<_> = (0..self.0.len())
                .filter(|from| self.0[*from].targets.contains(&index))
                .map(label)
                .collect();
            text += &match (language, index) {
                ("llvm" | "mlir", 0) => String::new(),
                ("llvm", _) => {
                    format!("\n{:50}; preds = {}\n", format!("{}:", &name[1..]), preds.join(", "))
                }
                ("mlir", _) => format!("{name}:  // {} preds: {}\n", preds.len(), preds.join(", ")),
                ("sil", 0) => "bb0(%0 : $Int, %1 : $Int):\n".into(),
                ("clif", 0) => "block0(v0: i8, v1: i8):\n".into(),
                ("mir", _) => format!("    {name}: {{\n"),
                ("spirv", _) => format!("{name:>6} = OpLabel\n"),
                _ => format!("{name}:\n"),
            };
            for Instruction { id, opcode, operands } in &block.instructions {
                let ([a, b], result) = (operands.map(value), value(*id));
                let all = self.0.iter().flat_map(|block| &block.instructions);
                let users: Vec<_> = all
                    .filter(|user| user.operands.contains(id))
                    .map(|user| value(user.id))
                    .collect();
                text += &match language {
                    "llvm" => format!("  {result} = {opcode} i1 {a}, {b}\n"),
                    "mlir" => format!("  {result} = arith.{opcode}i {a}, {b} : i1\n"),
                    "sil" => format!(
                        "{:40}// users: {}\n",
                        format!("  {result} = builtin \"{opcode}\"({a}, {b})"),
                        users.join(", ")
                    ),
                    "mir" => format!("        {result} = {opcode}(copy {a}, copy {b});\n"),
                    "clif" => format!("    {result} = i{opcode} {a}, {b}\n"),
                    _ => format!("{result:>6} = OpI{opcode} %bool {a} {b}\n"),
                };
            }
            let (c, targets) =
                (value(0), block.targets.iter().map(|target| label(*target)).collect::<Vec<_>>());
            text += &match (language, &targets[..]) {
                ("llvm", []) => format!("  ret i1 {c}\n"),
                ("llvm", [a]) => format!("  br label {a}\n"),
                ("llvm", [a, b, ..]) => format!("  br i1 {c}, label {a}, label {b}\n"),
                ("mlir", [a]) => format!("  cf.br {a}\n"),
                ("mlir", [a, b, ..]) => format!("  cf.cond_br {c}, {a}, {b}\n"),
                ("sil", [a]) => format!("  br {a}\n"),
                ("sil", [a, b, ..]) => format!("  cond_br {c}, {a}, {b}\n"),
                ("mir", []) => "        return;\n    }\n".into(),
                ("mir", [a]) => format!("        goto -> {a};\n    }}\n"),
                ("mir", [a, b, ..]) => {
                    format!("        switchInt(copy {c}) -> [0: {a}, otherwise: {b}];\n    }}\n")
                }
                ("clif", [a]) => format!("    jump {a}\n"),
                ("clif", [a, b, ..]) => format!("    brif {c}, {a}, {b}\n"),
                (_, [a]) => format!("         OpBranch {a}\n"),
                (_, [a, b, ..]) => format!("         OpBranchConditional {c} {a} {b}\n"),
                (_, []) => "  return\n".into(),
            };
        }
        text + if language == "spirv" { "OpFunctionEnd\n" } else { "}\n" }
    }
}
