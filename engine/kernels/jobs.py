"""What a round of work may be."""

# On rows. The first three can be combined.
LEARN, TALLY, SHUFFLED, VALIDATE = 1, 2, 4, 8
# On parameters.
STEP = 16
# For an optimiser that solves for all changes at once, beside LEARN.
BEGIN, ACCEPT = 32, 64
