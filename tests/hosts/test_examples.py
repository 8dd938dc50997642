"""The notebooks, through the README's command."""

import subprocess

import pytest
from bs4 import BeautifulSoup
from support import ROOT

# For each notebook, something from each of its displays.
DISPLAYS = {
    "tour": ["@relu", "@gcd(", "def matmul", "isEmpty", "@evaluate(", *["@puts"] * 6],
    "your-own-ir": ["))\nin div", "height, 2))) in div", "pow(width,", "loop {\n    let"],
    "compilers": ["alloca i32", "phi i32", "lshr", "return %arg0", "midpoint"],
    "sil": ["%4 = struct $Int (%3)", "%2 = apply %1(%0)"],
    "accelerate": ["zipWith", "in let a1", "in let a1", "error: a parameter is used", "generate"],
}


@pytest.mark.parametrize("name", [path.stem for path in sorted(ROOT.glob("notebooks/*.ipynb"))])
def test_it_runs_and_displays(name):
    subprocess.run([ROOT / "notebooks/run", name], check=True)
    page = BeautifulSoup((ROOT / f"notebooks/{name}.html").read_text(), "html.parser")
    for pre, expected in zip(page.select(".output pre.irview"), DISPLAYS[name], strict=True):
        assert expected in pre.get_text()
