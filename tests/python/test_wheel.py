"""The wheel, alone in a new environment."""

import json
import os
import re
import subprocess
import sys
import zipfile

import irview
import pytest
from support import ROOT, Kernel

MARIMO = """import marimo
app = marimo.App()

@app.cell
def _():
    import irview
    irview.cprint("ret i32 111")
    irview.cprint("ret i32 222")

@app.cell
def _(irview):
    irview.diff("%a = add i32 0, 1", "%a = add i32 333, 1")
"""


@pytest.fixture(scope="module")
def wheel():
    [wheel] = ROOT.glob("target/wheels/*-abi3-*.whl")
    return wheel


@pytest.fixture(scope="module")
def venv(wheel, tmp_path_factory):
    venv = tmp_path_factory.mktemp("venv")
    subprocess.run([sys.executable, "-m", "venv", venv], check=True)
    subprocess.run([venv / "bin/pip", "install", "-q", "--no-index", wheel], check=True)
    return venv


def test_the_command_needs_nothing_else(venv):
    def command(*arguments):
        alone = {"env": {"PATH": ""}, "capture_output": True, "text": True}
        return subprocess.run(
            [venv / "bin/irview", *arguments], input="ret i8 0", check=False, **alone
        )

    assert "\x1b[" in command("--to", "ansi").stdout
    assert command("diff", "-", ROOT / "tests/samples/sample.llvm", "--stat").stdout.startswith("+")
    assert command("missing.ll").returncode == 2
    assert command("kernel", "install", "--prefix", venv / "other").returncode == 0
    ours, shipped = (
        json.loads((prefix / "share/jupyter/kernels/irview/kernel.json").read_text())
        for prefix in [venv / "other", venv]
    )
    assert ours | {"argv": ["python", *ours["argv"][1:]]} == shipped


def test_the_kernel_runs_ir_with_no_rust(venv, tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_PATH", str(venv / "share/jupyter"))
    (tmp_path / "irview.py").write_text("raise SystemExit")
    with Kernel("irview", cwd=tmp_path, env=os.environ | {"PATH": ""}) as kernel:
        assert kernel.run("%%llvm\nret i8 0").listings == ["ret i8 0"]
        assert "rustup.rs" in kernel.error("1 + 1")


def test_the_extension_has_the_packages_version(wheel):
    with zipfile.ZipFile(wheel) as files:
        [name] = [name for name in files.namelist() if name.endswith("/package.json")]
        assert json.loads(files.read(name))["version"] == irview.__version__


def test_marimo_shows_views(venv, tmp_path):
    # It cannot share an environment with Pygments 3.
    subprocess.run([venv / "bin/pip", "install", "-q", "marimo==0.26.1"], check=True)
    (tmp_path / "app.py").write_text(MARIMO)
    export = [venv / "bin/marimo", "export", "html", "--no-include-code", "app.py", "-o", "a.html"]
    subprocess.run(export, check=True, cwd=tmp_path)
    page = (tmp_path / "a.html").read_text()
    assert all(re.search(rf"span style=.{{1,90}}{number}", page) for number in [111, 222, 333])
