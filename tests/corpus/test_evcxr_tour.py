"""evcxr's own tour gives the same results on our kernel as on the stock one."""

import os
import socket
from pathlib import Path

import nbformat
from nbclient import NotebookClient


def tour(port):
    path = Path(os.environ["IRVIEW_CORPUS"]) / "notebooks/evcxr-tour.ipynb"
    notebook = nbformat.read(path, as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    # The shell cell downloads and runs a set-up script for Colab. The counter shows only how
    # long a thread has run.
    notebook.cells = [cell for cell in cells if not cell.source.startswith(("!", "*counter"))]
    for cell in notebook.cells:
        cell.source = cell.source.replace("127.0.0.1:6543", f"127.0.0.1:{port}")
    return notebook


def result(cell):
    shown = [out for out in cell.outputs if out.output_type != "stream"]
    if cell.source == ":vars":
        # evcxr lists variables in no fixed order.
        return sorted(shown[0].data["text/plain"].splitlines())
    return [out.get("data") or out.evalue for out in shown]


def run(kernel_name, port):
    notebook = tour(port)
    NotebookClient(notebook, kernel_name=kernel_name, allow_errors=True, timeout=1800).execute()
    # Stock evcxr may put a line under the next cell, so streams are compared over the notebook.
    outputs = [out for cell in notebook.cells for out in cell.outputs]
    stdout = "".join(out.text for out in outputs if out.get("name") == "stdout")
    return stdout, [result(cell) for cell in notebook.cells]


def test_same_results():
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
        (our_stdout, ours), (their_stdout, theirs) = run("irview", port), run("rust", port)
    assert our_stdout == their_stdout
    for our, their in zip(ours, theirs, strict=True):
        assert our == their
    assert "image/png" in str(ours)
