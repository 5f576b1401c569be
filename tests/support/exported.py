"""Asking exported models, each in the program that would run it."""

import json
import math
import runpy
import shutil
import subprocess
import sys
from types import SimpleNamespace

import ironcalc
import numpy as np
import onnx
import onnxruntime
import pytest

from backproplab.engine.exports import export_model

PYTHON_DRIVER = """
import json, runpy, sys
module = runpy.run_path(sys.argv[1])
print(json.dumps([module["predict"](*row) for row in json.load(sys.stdin)]))
"""


def python(*words, feed=""):
    command = [sys.executable, "-I", "-S", "-W", "error", "-W", "ignore::UserWarning", *words]
    return subprocess.run(command, input=feed, capture_output=True, text=True)


def python_answers(model, rows, folder):
    export_model(model, folder / "model.py")
    done = python("-c", PYTHON_DRIVER, folder / "model.py", feed=json.dumps(rows))
    assert done.stderr == ""
    return json.loads(done.stdout)


STRICT = ["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Wshadow", "-Werror"]
C_DRIVER = r"""
#include <stdio.h>
#include "model.c"

static const network_value rows[][NETWORK_INPUTS] = {ROWS};

int main(void)
{
    network_value predictions[NETWORK_STANDARDS];
    for (size_t row = 0; row < sizeof rows / sizeof *rows; row++) {
        network_predict(rows[row], predictions);
        for (size_t i = 0; i < NETWORK_STANDARDS; i++) {
            if (predictions[i].name) {
                putchar('#');
                for (const char *c = predictions[i].name; *c; c++) printf("%02x", *c & 255);
            } else printf("%.17g", (double)predictions[i].number);
            putchar(' ');
        }
        putchar('\n');
    }
    return 0;
}
"""


def cell_in_c(cell):
    if isinstance(cell, str):
        characters = "".join(f"(char){byte}, " for byte in cell.encode())
        return f"{{.name = (const char[]){{{characters}0}}}}"
    return "{NAN, NULL}" if cell is None or math.isnan(cell) else f"{{.number = {cell}}}"


def gcc(folder, *words):
    if not shutil.which("gcc"):
        pytest.skip("needs gcc")
    done = subprocess.run(["gcc", *STRICT, *words], cwd=folder, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def c_answers(model, rows, folder, *words):
    export_model(model, folder / "model.c")
    cells = ",\n".join("{" + ", ".join(map(cell_in_c, row)) + "}" for row in rows)
    (folder / "main.c").write_text(C_DRIVER.replace("ROWS", cells))
    gcc(folder, "main.c", *words, "-o", "main", "-lm")
    lines = subprocess.check_output(folder / "main", text=True).splitlines()
    return [
        [bytes.fromhex(word[1:]).decode() if word[0] == "#" else float(word) for word in line]
        for line in map(str.split, lines)
    ]


def runtime_for(model, folder, **options):
    path = str(folder / "model.onnx")
    export_model(model, path, **options)
    onnx.checker.check_model(path, full_check=True)
    return onnxruntime.InferenceSession(path, providers=["CPUExecutionProvider"])


def metadata(runtime):
    return {k: json.loads(v) for k, v in runtime.get_modelmeta().custom_metadata_map.items()}


def onnx_outputs(runtime, model, rows):
    order, feed = [column.name for column in model.schema.given], {}
    for tensor in runtime.get_inputs():
        columns = [order.index(column) for column in metadata(runtime)[tensor.name]]
        cells = np.array(rows, object)[:, columns]
        is_numbers = tensor.name == "numbers"
        feed[tensor.name] = cells.astype(float) if is_numbers else np.where(cells, cells, "")
    return runtime.run(None, feed)


FIRST_ROW, VALUE, WARNING, PREDICTION = 5, 2, 4, 6


def opened(model, folder, rows=0):
    export_model(model, folder / "model.xlsx", rows=rows)
    return ironcalc.load_from_xlsx(str(folder / "model.xlsx"), "en", "UTC")


def put(book, sheet, row, column, cell):
    if isinstance(cell, str):
        book.update_cell_with_text(sheet, row, column, cell)
    elif cell is None or np.isnan(cell):
        book.clear_cell_contents(sheet, row, column)
    else:
        book.update_cell_with_number(sheet, row, column, cell)


def type_in(book, cells):
    for row, cell in enumerate(cells, FIRST_ROW):
        put(book, 0, row, VALUE, cell)
    book.evaluate()


def shown(book, column, count):
    return [book.get_cell_value(0, FIRST_ROW + at, column) for at in range(count)]


def workbook_answers(model, rows, folder):
    book = opened(model, folder)
    for row in rows:
        type_in(book, row)
        yield shown(book, PREDICTION, len(model.encoder.standards))


MANY, FIRST_PASTED = 1, 6  # The sheet Many rows, and its first row.


def headings_of(book):
    """The column of each answer, and the first of the inputs."""
    titles = []
    while title := book.get_cell_value(MANY, FIRST_PASTED - 1, len(titles) + 1):
        titles.append(title)
    return titles, len(titles) + 2


def paste(book, rows, top=FIRST_PASTED):
    left = headings_of(book)[1]
    for row, cells in enumerate(rows, top):
        for column, cell in enumerate(cells, left):
            put(book, MANY, row, column, cell)
    book.evaluate()


def answered(book, titles, count):
    columns = [headings_of(book)[0].index(title) + 1 for title in titles]
    rows = range(FIRST_PASTED, FIRST_PASTED + count)
    return [[book.get_cell_value(MANY, row, column) for column in columns] for row in rows]


def c_numbers(model, folder, body, *words):
    """What a `main` with this body prints through `show`."""
    export_model(model, folder / "model.c")
    (folder / "main.c").write_text(
        '#include <stdio.h>\n#include "model.c"\n'
        'static void show(network_real x) { printf("%.17g ", (double)x); }\n'
        f"int main(void) {{\n{body}\nreturn 0;\n}}\n"
    )
    gcc(folder, "main.c", *words, "-o", "main", "-lm")
    return np.array(subprocess.check_output(folder / "main", text=True).split(), float)


def row_in_c(cells):
    return "(const network_value[]){" + ", ".join(map(cell_in_c, cells)) + "}"


def python_module(model, folder):
    export_model(model, folder / "model.py")
    return SimpleNamespace(**runpy.run_path(str(folder / "model.py")))
