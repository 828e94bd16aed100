"""The `topple` command."""

import signal
import sys

from . import _native


def main() -> None:
    # Python would hold Ctrl-C back until the command returns.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(["topple", *sys.argv[1:]]))


if __name__ == "__main__":
    main()
