"""`cprint`, as TVM has it."""

import os
import sys
from typing import Any

from . import _core
from ._objects import script_of
from ._options import NAMES, Path
from ._subjects import view
from ._view import View


def cprint(
    printable: object, style: Path | type | None = None, black_format: bool = False, **options: Any
) -> None:
    """Displays IR now: as HTML in a notebook, in colour in a terminal, as text in a pipe.

    `style` is a theme, and `black_format` formats a script with Ruff or Black. Keywords that are
    no `Options`, such as `show_meta`, go to the object's `script` method.
    """
    for_script = {name: options.pop(name) for name in list(options) if name not in NAMES}
    script = script_of(printable, **for_script)
    if script is None:
        options |= for_script
        shown = view(printable)
        # TVM takes every string for a script.
        if isinstance(printable, str) and shown.language in ("text", "tvmscript"):
            script = printable if black_format or shown.language == "text" else None
    if script is not None:
        shown = View(_core.code("tvmscript", _formatted(script) if black_format else script))
    style = style or os.environ.get("TVM_PYGMENTIZE_STYLE", "").strip() or None
    shown._with_all({"theme": style} | options).show()


def _formatted(script: str) -> str:
    import subprocess
    import warnings
    from importlib.util import find_spec
    from shutil import which

    if ruff := which("ruff"):
        command = [ruff, "format", "--isolated", "-"]
    elif find_spec("black"):
        command = [sys.executable, "-P", "-m", "black", "--quiet", "-"]
    else:
        warnings.warn("black_format needs Ruff or Black, and neither is installed", stacklevel=3)
        return script
    ran = subprocess.run(command, input=script, capture_output=True, encoding="utf-8", check=False)
    if ran.returncode:
        warnings.warn(f"the script is not formatted: {ran.stderr.strip()}", stacklevel=3)
    return script if ran.returncode else ran.stdout
