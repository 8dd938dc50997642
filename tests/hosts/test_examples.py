"""The notebooks, through the README's command."""

import base64
import subprocess

import pytest
from bs4 import BeautifulSoup
from support import ROOT

# For each notebook, something from each of its displays.
DISPLAYS = {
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


@pytest.mark.parametrize("name", [path.stem for path in sorted(ROOT.glob("notebooks/*.ipynb"))])
def test_it_runs_and_displays(name):
    subprocess.run([ROOT / "notebooks/run", name], check=True)
    page = BeautifulSoup((ROOT / f"notebooks/{name}.html").read_text(), "html.parser")
    displays = page.select(".output > :is(.irview, .irview-live)")
    for display, expected in zip(displays, DISPLAYS[name], strict=True):
        pictures = [base64.b64decode(img["src"].split(",")[1]) for img in display.select("img")]
        assert expected in display.get_text() + b"".join(pictures).decode()
