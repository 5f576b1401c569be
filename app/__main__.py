"""Where the process begins, as `backproplab` and as `python -m backproplab.app`."""

import gc
import sys


def main() -> int:
    gc.set_threshold(100_000)  # Imports make many objects, and next to no garbage.
    try:
        from .interrupts import run_interruptibly

        return run_interruptibly(_run_command)
    except KeyboardInterrupt:
        return 130
    finally:
        gc.freeze()  # Or Python looks through all of them again as it ends.


def _run_command() -> int:
    from .cli.main import main

    return main()


if __name__ == "__main__":
    sys.exit(main())
