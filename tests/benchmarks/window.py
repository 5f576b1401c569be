"""How smooth the window is at full speed, and what it costs the trainer.

python tests/benchmarks/window.py        (needs xvfb-run)
"""

import statistics
import time
from dataclasses import replace

from screen import Ticks, close_window, load, open_window, under_xvfb, wait

from backproplab.engine import Project, example, prepare, train
from backproplab.engine.project import Pin
from backproplab.engine.recipes import recipe_settings

SECONDS = 3
ROUNDS = 3
ENDLESS = {"precision": 0, "cycles": 10**12, "stall_limit": 0, "patience": 0}
CASES = {"2-10-1": ("xor", 10), "2-8-8-1": ("spirals", (8, 8)), "64-32-10": ("digits", 32)}


def endless(name, hidden, **more):
    project = example(name)
    return replace(project, settings=project.settings.but(hidden=hidden, **ENDLESS | more))


ON_ALL_CORES = (
    "64-200-200-10 in full batches, on every core",
    endless("digits", (200, 200), batch_size=0, numbers="float32"),
)


def speed_alone(project):
    run, began = prepare(project), time.perf_counter()
    while time.perf_counter() - began < SECONDS:
        run.advance()
    return run.cycle / (time.perf_counter() - began)


def in_window(window, project, is_unrolled=False):
    load(window, project)
    document = window.document
    document.view_options.set(is_unrolled=is_unrolled)
    document.run.train()
    wait(0.5)
    ticks, cycle, began = (
        Ticks(window.network.picture[0]),
        document.snapshot.cycle,
        time.perf_counter(),
    )
    wait(SECONDS)
    speed = (document.snapshot.cycle - cycle) / (time.perf_counter() - began)
    painted, longest = ticks.stop()
    document.run.pause()
    wait(0.2)
    return painted, longest, speed / speed_alone(project)


def report(window, title, project, is_unrolled=False):
    rounds = [in_window(window, project, is_unrolled) for _ in range(ROUNDS)]
    painted, longest, kept = map(statistics.median, zip(*rounds, strict=True))
    print(f"| {title} | {painted:.0%} | {longest:.0f} ms | {kept:.0%} |", flush=True)


def main():
    under_xvfb()
    print("| Network | Ticks painted | Longest wait | Training speed kept |\n|---|---|---|---|")
    window = open_window()
    for title, case in CASES.items():
        report(window, title, endless(*case))
    report(window, *ON_ALL_CORES)
    spirals = endless(*CASES["2-8-8-1"])
    pin = Pin.of(Project.of(train(example("spirals"))).run)
    window.document.view_options.set(shows_gradient=True)
    for page in ("map", "arithmetic"):
        title = f"2-8-8-1 with gradients, a pin and the {page.capitalize()} tab"
        window.side.show_page(page)
        report(window, title, replace(spirals, pins=(pin,)))
    window.document.view_options.set(shows_gradient=False)
    views = {"hidden": "hidden space", "landscape": "landscape", "ask": "Ask tab"}
    for page, view in views.items():
        for title, case in CASES.items():
            if page != "ask" or case[0] == "digits":
                window.side.show_page(page)
                report(window, f"{title} with the {view}", endless(*case))
    for name, page, is_unrolled in (
        ("recall", "memory", False),
        ("recall", "memory", True),
        ("wave", "series", False),
    ):
        project = endless(name, example(name).settings.hidden)
        title = f"`{name}`{', unrolled,' * is_unrolled} with the {page.capitalize()} tab"
        report(window, title, project, is_unrolled)
    digits = example("digits").table
    committee = Project(digits, recipe_settings(digits, "committee", cycles=10**12))
    for page in ("results", "map", "ask"):
        window.side.show_page(page)
        report(window, f"A committee on digits, with the {page.capitalize()} tab", committee)
    close_window(window)


if __name__ == "__main__":
    main()
