"""evcxr's own tour gives the same results on our kernel as on the stock one."""

import os
from pathlib import Path

import nbformat
from nbclient import NotebookClient


def is_repeatable(cell):
    """The tour reads a counter that a thread raises, and so shows how long it has run."""
    return cell.cell_type == "code" and cell.source != "*counter.lock()?"


def results(kernel_name):
    path = Path(os.environ["IRVIEW_CORPUS"]) / "notebooks/evcxr-tour.ipynb"
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(notebook, kernel_name=kernel_name, allow_errors=True, timeout=1800).execute()
    outputs = [cell.outputs for cell in notebook.cells if is_repeatable(cell)]
    # Stock evcxr may put a line under the next cell, so streams are compared over the notebook.
    stdout = "".join(out.text for cell in outputs for out in cell if out.get("name") == "stdout")
    others = [
        [out.get("data") or out.evalue for out in cell if "name" not in out] for cell in outputs
    ]
    return stdout, others


def test_same_results():
    assert results("irview") == results("rust")
