"""What release 0.1.0 wrote. tests/fixtures/released has its commands and theme files."""

import hashlib
import json
import shutil

import nbformat
import pytest
from bs4 import BeautifulSoup
from support import ROOT, irview, open_offline

SAVED = ROOT / "tests/released/saved.ipynb"
CELLS = json.loads((ROOT / "tests/released/cells.json").read_text())


def code_cells(path):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]


def test_saved_outputs_are_exported_whole(browser, tmp_path):
    outcome = irview("export", SAVED, "-o", tmp_path / "a.html")
    assert (outcome.returncode, "warning" in outcome.stderr) == (0, False)
    page = open_offline(browser, tmp_path / "a.html")
    page.locator(".printed-number").evaluate_all("all => all.forEach(number => number.remove())")
    shown = "".join(page.locator("body").text_content().split())
    for cell in code_cells(SAVED):
        saved = BeautifulSoup(cell.outputs[-1].data["text/html"], "html.parser")
        assert "".join(saved.get_text().split()) in shown
    assert page.locator(".output :is(img, svg)").count() == 1


def test_saved_cells_run_again(tmp_path):
    shutil.copy(SAVED, tmp_path)
    assert irview("run", SAVED.name, "-o", "new.ipynb", cwd=tmp_path).returncode == 0
    expected = ["@_Z3sumi", "add nsw", "3 blocks", "LICMPass", "step", "twice", "fn one"]
    for cell, text in zip(code_cells(tmp_path / "new.ipynb"), expected, strict=True):
        assert text in cell.outputs[-1].data["text/plain"]


@pytest.mark.parametrize("name", CELLS)
def test_the_examples_still_have_their_released_cells(name):
    """So test_examples.py runs them. Left out are two `:dep` cells, and one of Cranelift's API."""
    sources = (cell.source.encode() for cell in code_cells(ROOT / f"notebooks/{name}.ipynb"))
    digests = (hashlib.sha256(source).hexdigest()[:8] for source in sources)
    assert all(released in digests for released in CELLS[name].split())
