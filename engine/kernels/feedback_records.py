"""The records of the kernels for feedback. See records.py, and source/feedback for the words."""

from .records import record

PIECE = record(
    [
        "first",  # Its first step.
        "length",
        "number",  # Among the pieces of its sequence.
        "recalled",  # address of the memory that it starts from; 0 for a blank one
        "kept",  # address for the memory that it leaves; 0 if no piece follows
    ]
)

# One for each hidden layer, the inputs first.
LOOPED = record(
    [
        "kind",
        "units",
        "width",
        "activation",
        "across",  # One source's weights: `width` for each of a neuron's sums.
        "line",  # Numbers from one row of `totals` or `deltas` to the next.
        "looped",  # Where in such a row the part begins that the loops add to.
        "memory",  # Where its values lie in a memory.
        # Where these begin among the parameters.
        *("weights", "loops", "biases"),
        # Addresses of blocks.
        *("totals", "deltas", "before", "values"),
        "pulls",  # How fast the loss falls as each value rises.
        *("sums", "candidates"),  # A GRU's.
        *("gates", "gated", "passed"),  # For dropout, as in a dense layer.
        "room",  # address of room for one step
    ]
)

UNROLLED = record(
    [
        "workspace",  # address of the output layer's, whose inputs are the last hidden layer
        "layers",  # address
        "layer_count",
        "turned",  # address of room for a transposed matrix
        "spent",  # address of room for pulls that go no further
        # The sequences.
        "inputs",  # address of each step's
        "samples",  # address of each step's number among those asked about, or −1
        "standards",  # address of theirs
        "starts",  # address
        "sequences",
        "training_sequences",
        "given",  # address of the memories that they start from; 0 for blank ones
        "given_step",
        # Their pieces.
        "window",  # The most steps in one.
        "group",  # Sequences that take turns while they are learned.
        "pieces",  # address
        "carried",  # address of a memory for each sequence of a group
        "memory_size",
        # The bundle.
        "most_pieces",
        "piece_count",
        "bundled",  # address of the pieces' numbers, longest first
        "longest",
        "rows",
        "offsets",  # address of each step's first row
        "steps",  # address of each row's step among all the sequences'
        # The rows that the output layer was last given.
        "answered",
        "answered_rows",  # address
        "answered_samples",  # address
        "met",  # Rows with standards since the last step.
    ],
    ["loss"],
)
