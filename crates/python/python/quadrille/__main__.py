"""The `quadrille` program."""

import signal
import sys

from quadrille import _native


def main() -> int:
    """Runs the command line, and gives its exit status."""
    # Python's handler would wait for the program to return.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_program(["quadrille", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
