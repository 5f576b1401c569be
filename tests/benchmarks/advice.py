"""How often each trouble is named where it holds, and where it does not.

python tests/benchmarks/advice.py [SEEDS]
"""

import sys
from collections import Counter
from functools import partial
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "support"))

from troubles import HEALTHY, advice_on_the_way, deep_sigmoids, memorising, pure_noise, small_xor

from backproplab.engine import example, prepare
from backproplab.engine.advice import Adviser
from backproplab.engine.examples import examples

TROUBLED = {
    "XOR 2-2-1, textbook": small_xor,
    "XOR 2-2-1, batch": partial(small_xor, recipe="batch", stall_limit=0, cycles=100_000),
    "XOR 2-2-1, auto": partial(small_xor, recipe="auto", start_weights="xavier", grow=False),
    "Five sigmoid layers, XOR": deep_sigmoids,
    "Five sigmoid layers, circle": partial(deep_sigmoids, name="circle", rate=0.1, cycles=1000),
    "40-40 on 80 noisy rows, numbers": memorising,
    "40-40 on 80 noisy rows, classes": partial(memorising, as_classes=True),
    **{
        f"Noise, {recipe}, {kind}": partial(pure_noise, recipe=recipe, as_classes=kind == "classes")
        for recipe in ("auto", "textbook", "batch", "online")
        for kind in ("numbers", "classes")
    },
}


def seeded_example(name, seed):
    return prepare(example(name), seed=seed)


def main(seeds):
    built_in = {each.name: partial(seeded_example, each.name) for each in examples()}
    print("| Runs | Count | Advice given |\n|---|--:|---|")
    for name, make in (TROUBLED | HEALTHY | built_in).items():
        runs, kinds = Counter(), {}
        for seed in range(1, seeds + 1):
            given = advice_on_the_way(run := make(seed), Adviser())
            ending = ""
            if name.startswith("XOR 2-2-1"):
                ending = ", solved" if run.stop.reason == "precision" else ", stuck"
            runs[ending] += 1
            kinds.setdefault(ending, Counter()).update(list(given))
        for ending, count in runs.items():
            said = ", ".join(f"{kind} {n}" for kind, n in kinds[ending].most_common())
            print(f"| {name}{ending} | {count} | {said or 'none'} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 30)
