"""Skill and time of the `auto` and `committee` recipes beside CatBoost at its defaults.

python tests/benchmarks/accuracy.py [tuned|untouched] [--seeds N] [--kept FILE]

Each model learns 70% of a table's rows, on all cores, and is scored on the rest. Times run from
the data frame to the trained model. `--kept` keeps CatBoost's results for the next run:
leaf_id_flavia alone takes it four minutes for each seed.
"""

import argparse
import json
import time
import warnings
from pathlib import Path

import catboost
import numpy as np
import pandas as pd
from real_tables import TUNED, UNTOUCHED, has_classes, skill

from backproplab.engine import example, train

MODELS = ("auto", "committee", "CatBoost")


def ours(recipe, training, standard, is_classes):
    frame = training.astype({standard: str}) if is_classes else training
    kinds = {standard: "category" if is_classes else "number"}
    model = train(frame, standards=[standard], recipe=recipe, kinds=kinds).model

    def answer(inputs):
        answers = model.predict(inputs, chances=is_classes)
        if not is_classes:
            return answers[standard]
        names = frame[standard].unique()
        return pd.DataFrame({name: answers[f"{standard}={name}"] for name in names})

    return answer


def boosted(training, standard, is_classes):
    inputs = training.drop(columns=standard)
    texts = [name for name in inputs if inputs[name].dtype.kind not in "if"]
    kind = catboost.CatBoostClassifier if is_classes else catboost.CatBoostRegressor
    model = kind(verbose=False, allow_writing_files=False, cat_features=texts)
    model.fit(inputs, training[standard].astype(str if is_classes else float))
    if is_classes:
        return lambda rows: pd.DataFrame(model.predict_proba(rows), columns=model.classes_)
    return model.predict


def measure(name, table, seed):
    training, test = table.split(seed)
    task = training, table.standard, has_classes(training, table.standard)
    began = time.perf_counter()
    answer = boosted(*task) if name == "CatBoost" else ours(name, *task)
    seconds = time.perf_counter() - began
    answers = answer(test.drop(columns=table.standard))
    return skill(training[table.standard], test[table.standard], answers), seconds


def line(title, results):
    cells = [f"{each:.3f}" for each in results[:, 0]] + [f"{each:.2f}" for each in results[:, 1]]
    print(f"| {title} | {' | '.join(cells)} |", flush=True)


def compare(title, tables, seeds, kept):
    print(f"\n| {title} | {' | '.join(MODELS)} | {' | '.join(f'{m}, s' for m in MODELS)} |")
    results = []
    for table in tables:
        for seed in seeds:
            if (key := f"{table.name} {seed}") not in kept:
                kept[key] = measure("CatBoost", table, seed)
        each = [
            [*(measure(name, table, seed) for name in MODELS[:2]), kept[f"{table.name} {seed}"]]
            for seed in seeds
        ]
        results.append(np.mean(each, axis=0))
        line(table.name, results[-1])
    results = np.array(results)
    line("Mean", results.mean(axis=0))
    for at, name in enumerate(MODELS[:2]):
        lead, times = results[:, at, 0] - results[:, 2, 0], results[:, at, 1] / results[:, 2, 1]
        print(
            f"{name}: lead {lead.mean():+.4f}, ahead on {np.sum(lead > 0)} of {len(lead)}, worst "
            f"{lead.min():+.3f}; time {results[:, at, 1].sum() / results[:, 2, 1].sum():.2f} in "
            f"all, median {np.median(times):.2f}, most {times.max():.2f}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=["tuned", "untouched"])
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--kept", type=Path)
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    for recipe in MODELS[:2]:  # Loads the kernels.
        train(example("digits").table, recipe=recipe, cycles=1)
    kept = json.loads(options.kept.read_text()) if options.kept and options.kept.exists() else {}
    for name in options.sets:
        compare(name, {"tuned": TUNED, "untouched": UNTOUCHED}[name], range(options.seeds), kept)
        if options.kept:
            options.kept.write_text(json.dumps(kept))
