"""Gives every figure the same size and look, and turns it into a file's bytes."""

import io
from collections.abc import Callable
from typing import Any

import matplotlib
import numpy as np
from cycler import cycler
from matplotlib.figure import Figure

from grader.simulation import Data

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
_COLOURS = ["#0072B2", "#D55E00", "#009E73", "#E69F00", "#CC79A7", "#56B4E9"]
_STYLE: dict[Any, Any] = {
    "axes.prop_cycle": cycler(color=_COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 10,
    "font.size": 9.5,
    "legend.fontsize": 8.5,
    "legend.edgecolor": "none",
    "lines.markersize": 4,
    "svg.hashsalt": "grader",  # with no date, makes the same data give the same file
}
_LARGEST_DRAWN = 1e30  # matplotlib's search for ticks overflows long before a float does


def render(draw: Callable[[Figure, Data], None], data: Data, image_format: str) -> bytes:
    drawable = {
        name: np.where(np.abs(values) < _LARGEST_DRAWN, values, np.nan)
        for name, values in data.items()
    }
    with matplotlib.rc_context():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE)
        figure, file = Figure(figsize=(9.6, 3.4), layout="constrained"), io.BytesIO()
        draw(figure, drawable)
        figure.savefig(file, format=image_format, dpi=120, metadata={"Date": None})
    return file.getvalue()
