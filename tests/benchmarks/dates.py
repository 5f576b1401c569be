"""Times reading a million dates in several spellings, against a million numbers.

python tests/benchmarks/dates.py
"""

import tempfile
import time
import timeit
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from backproplab.engine.readers import read_file

ROWS = 1_000_000
SPELLINGS = ["%Y-%m-%d %H:%M:%S", "%d/%m/%Y %H:%M", "%Y-%m-%dT%H:%M+01:00", "%m/%d/%y", "%d %b %Y"]


def main():
    random = np.random.default_rng(0)
    minutes = pa.array((np.datetime64("2000-01-01T00:00") + np.arange(ROWS)).astype("M8[s]"))
    for spelling in ["numbers", *SPELLINGS]:
        first = pc.strftime(minutes, spelling) if "%" in spelling else random.random(ROWS)
        table = pa.table({"first": first, "second": random.random(ROWS).round(4)})
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "series.csv"
            pyarrow.csv.write_csv(table, path, pyarrow.csv.WriteOptions(quoting_style="none"))
            timer = timeit.Timer(lambda path=path: read_file(path), timer=time.process_time)
            print(f"{spelling:24}{min(timer.repeat(3, 1)):.2f} s of processor time")


if __name__ == "__main__":
    main()
