"""Memory over a long run in the window, and saves that are killed part-way.

python tests/benchmarks/endurance.py [MINUTES]        (Linux; needs xvfb-run)
"""

import random
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from screen import close_window, load, open_window, under_xvfb, wait

from backproplab.engine import example, open_project

KILLS = 100
SAVE_FOR_EVER = """
import sys
from backproplab.engine import example, prepare, save
run = prepare(example("digits"))
save(run, sys.argv[1])
print(flush=True)
while True:
    save(run, sys.argv[1])
"""


def killed_saves():
    with tempfile.TemporaryDirectory() as folder:
        path, moments = Path(folder) / "work.bplab", random.Random(0)
        for _ in range(KILLS):
            command = [sys.executable, "-c", SAVE_FOR_EVER, path]
            with subprocess.Popen(command, stdout=subprocess.PIPE) as saver:
                saver.stdout.readline()
                time.sleep(moments.random() * 0.05)
                saver.kill()
            assert len(open_project(path).table) == 1797
        print(f"{KILLS} kills: the project opened whole each time.")


def resident_megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 2**20


def long_run(minutes):
    window, project = open_window(), example("xor")
    load(window, replace(project, settings=project.settings.but(precision=0, cycles=10**12)))
    window.document.run.train()
    for part in range(1, 11):
        wait(minutes * 6)
        cycle = window.document.snapshot.cycle
        print(
            f"{minutes * part / 10:4.1f} min: {resident_megabytes():.0f} MB at cycle {cycle:,}",
            flush=True,
        )
    close_window(window)


if __name__ == "__main__":
    under_xvfb()
    killed_saves()
    long_run(float(sys.argv[1]) if sys.argv[1:] else 20)
