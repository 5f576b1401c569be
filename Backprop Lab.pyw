"""On Windows, double-click this to open Backprop Lab without a console."""

import sys

import run

run.main(sys.argv[1:])
