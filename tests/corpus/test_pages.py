"""Every notebook in the corpus, exported and opened in Chromium."""

import json
import os
from pathlib import Path

import pytest
from support import irview, open_offline

NOTEBOOKS = sorted((Path(os.environ["IRVIEW_CORPUS"]) / "notebooks").glob("*.ipynb"))
assert NOTEBOOKS


def is_left_out(cell):
    """Empty code, and raw cells that are meant for another format."""
    others = ["text/latex", "text/restructuredtext", "text/x-python"]
    if cell["cell_type"] == "raw":
        return cell["metadata"].get("raw_mimetype") in others
    return cell["cell_type"] == "code" and not ("".join(cell["source"]).strip() or cell["outputs"])


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_the_page_is_whole_offline_and_fits_a_phone(path, tmp_path, browser):
    notebook, out = json.loads(path.read_text()), tmp_path / "page.html"
    outcome = irview("export", path, "-o", out)
    if notebook["nbformat"] < 4:
        assert outcome.returncode == 2 and "--nbformat 4" in outcome.stderr
        return

    page = open_offline(browser, out, viewport={"width": 380, "height": 800})
    assert page.locator("main > .cell").count() == sum(
        not is_left_out(cell) for cell in notebook["cells"]
    )
    assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
