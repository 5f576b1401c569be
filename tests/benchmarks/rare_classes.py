"""What class weights and a threshold do for a rare class, on rows that training never saw."""

import warnings

import numpy as np
import pandas as pd
from markdown_tables import print_heading, print_row
from real_tables import RealTable

from backproplab.engine import score, train

SEEDS = range(5)
REAL = [
    RealTable("ISLR", "Default", "default"),
    RealTable("AER", "HMDA", "deny"),
    RealTable("modeldata", "mlc_churn", "churn"),
    RealTable("modeldata", "attrition", "Attrition"),
]


def made_up(seed):
    """2,000 rows to train on and 20,000 to score."""
    random = np.random.default_rng(seed)
    frame = pd.DataFrame(random.normal(size=(22_000, 4)), columns=list("abcd"))
    chance = 1 / (1 + np.exp(5.4 - 1.6 * frame.a - frame.b * frame.c))
    frame["fault"] = np.where(random.random(len(frame)) < chance, "yes", "no")
    return frame[:2_000], frame[2_000:]


def measure(training, test, standard):
    """The threshold is the rare class's share of the training rows, so nothing is tuned."""
    share = training[standard].value_counts(normalize=True).min()
    figures = []
    for settings in ({}, {"class_weights": "balanced"}, {"threshold": share}):
        own = score(train(training, standards=[standard], **settings), test).sets["test"].classes[0]
        rare = own.classes[1]
        figures.append((own.recalls[rare], own.precisions.get(rare, np.nan), own.balanced_accuracy))
    return share, figures


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    print_heading("Recall / precision / balanced", "Table", "Rare", "Plain", "Weights", "Threshold")
    tables = [("Made up", made_up, "fault"), *((t.name, t.split, t.standard) for t in REAL)]
    for name, split, standard in tables:
        shares, figures = zip(*(measure(*split(seed), standard) for seed in SEEDS), strict=True)
        cells = (" / ".join(f"{100 * x:.0f}" for x in each) for each in np.nanmean(figures, axis=0))
        print_row(name, f"{np.mean(shares):.0%}", *cells)
