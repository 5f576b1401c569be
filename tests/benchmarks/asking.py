"""The time to find inputs, and how smoothly Ask follows training.

Usage: asking.py FILE, where the file's standard is an amount.
"""

import sys
import time
import warnings
from dataclasses import replace

import numpy as np
import screen

from backproplab.app.files.commands import project_for
from backproplab.engine import read_table, train
from backproplab.engine.finding import find, request_for


def time_searches(table):
    standard = table.in_role("standard")[0]
    high = sorted(standard.known_numbers)[len(standard.known_numbers) * 9 // 10]
    single, committee = train(table), train(table, recipe="committee")
    voters = [member._replace(share=1 / 16) for member in (committee.model.voters * 16)[:16]]
    sixteen = replace(committee.model, committee=tuple(voters))  # As dear as 16 that differ.
    for run, model in ((single, single.model), (committee, sixteen)):
        for wish in ({"maximise": standard.name}, {"reach": {standard.name: high}}):
            began = time.thread_time()
            findings = find(replace(request_for(run, **wish), model=model))
            seconds, networks = time.thread_time() - began, len(model.voters)
            print(f"{networks} networks, {wish}: {seconds:.1f} s, {findings.answers[0].value:.6g}")


def time_following(table):
    window = screen.open_window()
    project = project_for(table)
    endless = project.settings.but(cycles=10**7, patience=0, precision=0)
    for page, is_enlarged in (("results", False), ("ask", False), ("ask", True)):
        screen.load(window, replace(project, settings=endless))
        window.side.show_page(page)
        if is_enlarged:
            window.layout_commands.buttons["side"].click()
        window.document.run.train()
        screen.wait(2)
        spans = busy_spans(window, 6)
        window.document.run.pause()
        usual, longest = np.quantile(spans, [0.95, 1])
        print(f"{page}, enlarged {is_enlarged}: {usual:.0f} ms or less in 95%, most {longest:.0f}")
    screen.close_window(window)


def busy_spans(window, seconds):
    """The GUI thread's own milliseconds between one tick of a 60 Hz clock and the next."""
    times = [time.thread_time()]
    ticks = screen.Ticks(window, lambda: times.append(time.thread_time()))
    screen.wait(seconds)
    ticks.stop()
    return np.diff(times) * 1000


if __name__ == "__main__":
    screen.under_xvfb()
    warnings.simplefilter("ignore")
    for measure in (time_searches, time_following):
        measure(read_table(sys.argv[1]))
