"""Fixtures for tests against the real hosts. tests/run installs them and puts them on PATH."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright
from support import DEP, ROOT, Kernel


@pytest.fixture(scope="session", autouse=True)
def clean_environment(tmp_path_factory):
    for name in [
        "IRVIEW_THEME",
        "NO_COLOR",
        "CLICOLOR",
        "CLICOLOR_FORCE",
        "COLORTERM",
        "IRVIEW_PAGER",
    ]:
        os.environ.pop(name, None)
    os.environ["PAGER"] = "cat"
    os.environ["TERM"] = "xterm-256color"
    # One evcxr runs at a time, so they can share a build folder and compile irview once.
    os.environ["EVCXR_TMPDIR"] = str(tmp_path_factory.mktemp("evcxr"))


@pytest.fixture(scope="module")
def kernel():
    """Stock evcxr_jupyter, with irview loaded."""
    with Kernel("rust") as kernel:
        kernel.run(DEP)
        yield kernel


@pytest.fixture(scope="module")
def browser():
    names = ["chromium", "chromium-browser", "google-chrome"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=next(filter(None, map(shutil.which, names)))
        )


@pytest.fixture(scope="session")
def crates():
    """The folder of each crate that irview depends on, as third-party code to compile."""
    command = ["cargo", "metadata", "--locked", "--format-version=1", f"-m{ROOT}/Cargo.toml"]
    packages = json.loads(subprocess.check_output(command))["packages"]
    return {package["name"]: Path(package["manifest_path"]).parent for package in packages}
