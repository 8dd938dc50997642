"""The notebooks, through the README's command."""

import pytest
from support import ROOT, check_example

# For each notebook, something from each of its displays.
DISPLAYS = {
    "first-look": ["srem", "4 blocks", "phi", "arith.mulf"],
    "tour": ["@relu", "@gcd(", "def matmul", "isEmpty", "@evaluate(", *["@puts"] * 6],
    "your-own-ir": [
        "))\nin div",
        "height, 2))) in div",
        "pow(width,",
        "loop {\n    let",
        "3 blocks",
        "9 operations",
        "renumber",
        "const 42",
        "fold",
    ],
    "compilers": ["alloca i32", "phi i32", "lshr", "return %arg0", "midpoint"],
    "passes": ["@total(", "LoopVectorizePass", "alloca", "total: ", "vector.body", "%count"],
    "vectorise": [
        "sum += a[i]",
        "safe to reorder",
        "vectorized loop",
        "1 function changed",
        "LoopVectorizePass",
    ],
    "rust-compilers": [
        "pub fn",
        "switchInt",
        '"cell::gcd"',
        "cell::gcd:",
        "urem.i32 v2, v3",
        "brif",
    ],
    "sil": ["%4 = struct $Int (%3)", "%2 = apply %1(%0)"],
    "accelerate": ["zipWith", "in let a1", "in let a1", "error: a parameter is used", "generate"],
}

# tests/compilers runs the others.
RUST_NOTEBOOKS = [
    path.stem
    for path in sorted(ROOT.glob("notebooks/*.ipynb"))
    if '"python3"' not in path.read_text()
]


@pytest.mark.parametrize("name", RUST_NOTEBOOKS)
def test_it_runs_and_displays(name):
    check_example(name, DISPLAYS[name])
