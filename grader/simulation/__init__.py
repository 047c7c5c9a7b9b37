"""Experiments built from an assignment's functions. See docs/simulations.md.

An experiment's `run` happens in a worker and returns arrays. Its claims are judged, and its figure
is drawn, outside the worker. The names here are those that an experiment's file imports.
"""

from typing import TYPE_CHECKING

from grader.simulation.claims import Claim, Claims, Data, at_least, at_most, near
from grader.simulation.functions import Functions

if TYPE_CHECKING:
    from matplotlib.figure import Figure
else:
    Figure = "matplotlib.figure.Figure"  # only for annotations: a worker never draws

__all__ = ["Claim", "Claims", "Data", "Figure", "Functions", "at_least", "at_most", "near"]
