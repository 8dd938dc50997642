"""Jupyter's server, for tests in a browser."""

import json
import os
import secrets
import socket
import subprocess
import time
from contextlib import contextmanager

from playwright.sync_api import expect

# In milliseconds. It only has to end a hang, so it allows for a very busy machine.
PATIENCE = 120_000
expect.set_options(timeout=PATIENCE)


def listening_url(runtime):
    """The server writes its address, then a page to open it by, and only then listens."""
    if not any(runtime.glob("jpserver-*-open.html")):
        return None
    info = json.loads(next(runtime.glob("jpserver-*.json")).read_text())
    with socket.socket() as probe:
        return info["url"] if probe.connect_ex(("127.0.0.1", info["port"])) == 0 else None


@contextmanager
def serve(home, trusted=(), has_extension=True):
    """Serves JupyterLab and Notebook in `home`. Yields a function from a path to its URL."""
    folders = ["JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR"]
    env = os.environ | {name: str(home / name) for name in folders}
    settings = home / "JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab"
    for name, values in {
        "apputils-extension/themes": {"adaptive-theme": True},
        "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    }.items():
        (settings / name).parent.mkdir(parents=True, exist_ok=True)
        (settings / f"{name}.jupyterlab-settings").write_text(json.dumps(values))
    page = home / "JUPYTER_CONFIG_DIR/labconfig/page_config.json"
    page.parent.mkdir()
    page.write_text(json.dumps({"disabledExtensions": {"irview": not has_extension}}))
    for name in trusted:
        subprocess.run(["jupyter", "trust", home / name], env=env, check=True)

    token = secrets.token_hex()
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--LabApp.extension_manager=readonly",
    ]
    options += [f"--IdentityProvider.token={token}"]
    with subprocess.Popen(["jupyter", "lab", *options], cwd=home, env=env) as server:
        try:
            deadline = time.monotonic() + PATIENCE / 1000
            while not (url := listening_url(home / "JUPYTER_RUNTIME_DIR")):
                assert server.poll() is None and time.monotonic() < deadline
                time.sleep(0.2)
            yield lambda path: f"{url}{path}?reset&token={token}"
        finally:
            server.terminate()


def open_notebook(browser, url, scheme, height):
    """JupyterLab draws cells one by one when it is idle, so callers wait for what they need."""
    page = browser.new_page(color_scheme=scheme, viewport={"width": 1300, "height": height})
    page.set_default_timeout(PATIENCE)
    page.goto(url)
    theme = f"JupyterLab {scheme.title()}"
    expect(page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
    # The toolbar's indicator says "idle" before there is a kernel, when Run All does nothing.
    expect(page.locator("#jp-main-statusbar")).to_contain_text("| Idle")
    page.wait_for_selector("#jupyterlab-splash", state="detached")
    page.wait_for_load_state("networkidle")
    return page
