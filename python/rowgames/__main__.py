"""The `rowgames` command, which `python -m rowgames` runs too."""

import signal
import sys

from rowgames import _native


def main() -> int:
    # The command handles Ctrl-C itself, and Python's handler would raise KeyboardInterrupt after
    # it. A signal that the parent ignores stays ignored.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(["rowgames", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
