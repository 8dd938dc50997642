"""A stranger's installation, in a clean home folder: from our packages, and from a git URL."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from support import ROOT, Kernel

CRATES = ["irview", "irview-kernel", "irview-cli"]


def run(*command, **options):
    subprocess.run(command, check=True, **options)


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """It has only the toolchain, evcxr, and cargo's settings and downloads."""
    home = tmp_path_factory.mktemp("home")
    cargo = Path(os.environ.get("CARGO_HOME", Path.home() / ".cargo"))
    (home / ".cargo").mkdir()
    for name in ["registry", "config.toml"]:
        if (cargo / name).exists():
            (home / ".cargo" / name).symlink_to(cargo / name)

    files = subprocess.check_output(["git", "ls-files", "-co", "--exclude-standard"], cwd=ROOT)
    for name in (name for name in files.decode().splitlines() if (ROOT / name).exists()):
        (home / "source" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, home / "source" / name)
    identity = ["-c", "user.name=test", "-c", "user.email=test@localhost"]
    for command in ["init -q", "add -A", "commit -qm source"]:
        run("git", *identity, *command.split(), cwd=home / "source")

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RUSTUP_HOME", os.environ.get("RUSTUP_HOME", str(Path.home() / ".rustup")))
        patch.setenv("HOME", str(home))
        patch.setenv("CARGO_HOME", str(home / ".cargo"))
        for name in ["XDG_CACHE_HOME", "XDG_DATA_HOME", "JUPYTER_DATA_DIR", "IRVIEW_CACHE"]:
            patch.delenv(name, raising=False)
        yield home
    shutil.rmtree(home)


def from_packages(home):
    """The arguments of `cargo install`, and the source for `:dep`."""

    # Until the crates are published, cargo must be told where to find them.
    def patches(folder):
        return [f'--config=patch.crates-io.{name}.path="{folder(name)}"' for name in CRATES[:2]]

    in_source = patches(lambda name: home / "source" / name.removeprefix("irview").lstrip("-"))
    selection = [f"--package={name}" for name in CRATES]
    run(
        "cargo",
        "package",
        "--no-verify",
        "--allow-dirty",
        *selection,
        *in_source,
        cwd=home / "source",
    )
    unpacked = {}
    for package in (home / "source/target/package").glob("*.crate"):
        shutil.unpack_archive(package, home / "packages", "gztar")
        unpacked[package.stem.rsplit("-", 1)[0]] = home / "packages" / package.stem
    arguments = ["--path", unpacked["irview-cli"], *patches(unpacked.get)]
    return arguments, f"path = {json.dumps(str(unpacked['irview']))}"


def from_git(home):
    url = (home / "source").as_uri()
    return ["--locked", "--git", url, "irview-cli"], f'git = "{url}"'


@pytest.mark.parametrize("origin", [from_packages, from_git])
def test_install_run_and_export(home, origin):
    arguments, source = origin(home)
    options = ["--quiet", "--debug", "--force", "--target-dir", home / "build"]
    run(
        "cargo",
        "install",
        *options,
        *arguments,
        cwd=home,
        env=os.environ | {"CARGO_PROFILE_DEV_DEBUG": "0"},
    )
    irview = home / ".cargo/bin/irview"
    run(irview, "kernel", "install")
    [spec] = home.glob("[.L][li]*/**/[Jj]upyter/kernels/irview/kernel.json")
    assert json.loads(spec.read_text())["argv"][0] == str(irview)

    # Unoptimised, the library builds in half the time.
    dep = f":opt 0\n:dep irview = {{ {source} }}"
    with Kernel("rust", cwd=home) as stock:
        stock.run(dep)
        assert stock.run('irview::code("llvm", "ret i8 0")').listings == ["ret i8 0"]

    cells = ["%%llvm --name old\nret i8 1", dep, 'irview::diff(irview::cell("old"), "ret i8 2")']
    cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), home / "lesson.ipynb")
    run(irview, "run", "lesson.ipynb", "-o", "done.ipynb", cwd=home)
    run(irview, "export", "done.ipynb", cwd=home)
    page = BeautifulSoup((home / "done.html").read_text(), "html.parser")
    assert "-ret i8 1\n+ret i8 2" in page.get_text()


def test_pip_installs_from_a_git_url(home):
    run(sys.executable, "-m", "venv", home / "venv")
    build = {"MATURIN_PEP517_ARGS": "--profile dev", "CARGO_PROFILE_DEV_DEBUG": "0"}
    env = os.environ | build | {"CARGO_TARGET_DIR": str(home / "build")}
    run(home / "venv/bin/pip", "install", "-q", f"git+{(home / 'source').as_uri()}", env=env)
    script = "import irview; print(irview.diff('ret i8 0', 'ret i8 1').stat())"
    assert subprocess.check_output([home / "venv/bin/python", "-c", script]) == b"+1 -1\n"
    assert (home / "venv/share/jupyter/labextensions/irview/static/plugin.js").is_file()
