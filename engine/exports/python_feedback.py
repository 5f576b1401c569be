"""The parts of a Python module for a network that feeds back."""

ENTRIES = '''
def predict(*inputs, memory):
    """One step of a sequence: a list with one value for each of STANDARDS.

    `memory` comes from new_memory() when a sequence begins, and each step changes it.
    An input is a number or the name of a class. Give None where it is missing.
    """
    values = outputs(*inputs, memory=memory)
    return [decode(column, values) for column in STANDARDS]


def outputs(*inputs, memory):
    """One step's last layer. The values of a softmax are the chances of its classes."""
    return run([x for column, cell in checked(inputs) for x in encode(column, cell)], memory)


def new_memory():
    """The values of each hidden layer, one step before."""
    return [[0.0] * len(layer["loops"]) for layer in NETWORKS[0]["layers"][:-1]]

'''

RUN = """
def run(values, memory):
    *hidden, last = NETWORKS[0]["layers"]
    for at, layer in enumerate(hidden):
        values = memory[at] = feed_back(layer, values, memory[at])
    return activate(last, weigh(last, values))

"""

ELMAN = '''
def feed_back(layer, sources, before):
    """Elman: each neuron also weighs its layer's values of the step before."""
    return activate(layer, [z + echo for z, echo in both_sums(layer, sources, before)])

'''

GRU = '''
def feed_back(layer, sources, before):
    """GRU: the reset gate says how much of the past to heed, and the update gate to keep."""
    reset, update = (
        apply_sigmoid([z + echo for z, echo in both_sums(layer[gate], sources, before)])
        for gate in ("reset", "update")
    )
    sums = both_sums(layer, sources, before)
    fresh = activate(layer, [z + r * echo for (z, echo), r in zip(sums, reset)])
    return [u * old + (1 - u) * new for u, old, new in zip(update, before, fresh)]

'''

SUMS = '''
def both_sums(layer, sources, before):
    """Each neuron's sum of its sources, and its sum of the step before."""
    return zip(weigh(layer, sources), weigh({"weights": layer["loops"]}, before))

'''

MAIN = """
if __name__ == "__main__":
    try:
        memory = new_memory()
        for first in range(1, max(len(sys.argv), 2), len(INPUTS)):
            print(*predict(*sys.argv[first : first + len(INPUTS)], memory=memory))
    except (TypeError, ValueError) as error:
        sys.exit(str(error))"""
