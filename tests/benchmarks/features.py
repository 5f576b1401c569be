"""How long each feature takes in the window, on the command line and in Python, at two sizes.

python tests/benchmarks/features.py [NAME ...] [--cpu]        (needs xvfb-run)
"""

import argparse
import tempfile
import warnings
from pathlib import Path

from feature_bench import Bench
from feature_jobs import FEATURES
from markdown_tables import print_row
from screen import close_window, open_window, under_xvfb

COLUMNS = ("Window, s", "Its longest wait, ms", "Command, s", "Python, s")


def pair(figures, key):
    if key not in figures[0]:
        return ""
    texts = (f"{each[key]:.0f}" if key == "wait" else f"{each[key]:.2f}" for each in figures)
    return " → ".join(texts)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(FEATURES))
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(FEATURES):
        parser.error(f"no feature is named {', '.join(unknown)}")
    under_xvfb()
    warnings.simplefilter("ignore")
    window = open_window()
    print_row("Feature", "Usual size", *COLUMNS)
    print_row("---", *["--:"] * (1 + len(COLUMNS)))
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(window, Path(folder), arguments.cpu)
        for name in arguments.names or FEATURES:
            title, size, unit, job = FEATURES[name]
            bench.measure(job, min(size, 1_000), with_commands=False)  # Loads what it needs.
            figures = [bench.measure(job, size * times) for times in (1, 10)[: 1 + bool(size)]]
            cells = (pair(figures, key) for key in ("window", "wait", "command", "python"))
            print_row(title, f"{size:,} {unit}" * bool(size), *cells)
    close_window(window)


if __name__ == "__main__":
    main()
