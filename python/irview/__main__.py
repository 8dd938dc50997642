"""The `irview` command."""

import signal
import sys

from . import _core


def main() -> int:
    # Python's handler would only take note of Ctrl-C, for when the command is over.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # -P keeps the files beside a notebook from being imported.
    return _core.command(["irview", *sys.argv[1:]], [sys.executable, "-P", "-m", "irview"])


if __name__ == "__main__":
    sys.exit(main())
