"""The solver registry, and the learner's view of a variant, which is all that a solver can read."""

import re
from types import SimpleNamespace

import numpy as np

SOLVERS = {}
_NUMBER_PATTERN = re.compile(r"[-−]?\d+(?:,\d{3})*(?:\.\d+)?")


def register_solver(question_id):
    """Register a function of `LearnerView` that returns the answer, or a list with one per part.

    An answer is a number, a (low, high) tuple, a text, or a phrase that occurs in exactly one
    choice; a set of phrases selects several. Open parts are omitted. Numbers are rounded as the
    prompt specifies.
    """

    def register(solver):
        SOLVERS[question_id] = solver
        return solver

    return register


def _convert_json_data(value):
    if isinstance(value, dict):
        return SimpleNamespace(**{name: _convert_json_data(item) for name, item in value.items()})
    return np.array(value) if isinstance(value, list) else value


class LearnerView:
    """The text, figures and `data` of one variant, and the learner's own random generator."""

    def __init__(self, variant_json, rng):
        parts = variant_json["parts"]
        self.text = "\n\n".join([variant_json["prompt"], *(part["prompt"] for part in parts)])
        self.choices = [part.get("choices") for part in parts]
        self.data = _convert_json_data(variant_json["data"])
        self.rng = rng
        figures = variant_json["figures"]
        self.tables = [figure for figure in figures if "rows" in figure]
        self.plots = [
            plot for figure in figures for plot in figure.get("plots", [figure]) if "series" in plot
        ]

    def read_number(self, pattern):
        """Return the number in the text that matches `#` in `pattern`, as in "a #% interval"."""
        match = re.search(
            re.escape(pattern).replace(r"\#", f"({_NUMBER_PATTERN.pattern})"), self.text
        )
        return float(match[1].replace(",", "").replace("−", "-"))

    def read_series(self, index_or_label=0, plot=0):
        """Return the x and y of a plotted series, by index or label.

        A histogram's x is bin edges.
        """
        layers = self.plots[plot]["series"]
        series = (
            layers[index_or_label]
            if isinstance(index_or_label, int)
            else {layer["label"]: layer for layer in layers}[index_or_label]
        )
        return np.array(series["x"]), np.array(series["y"])

    def read_column(self, header, table=0):
        """Return the numbers in the table column headed `header`."""
        index = self.tables[table]["headers"].index(header)
        return np.array([float(row[index].replace(",", "")) for row in self.tables[table]["rows"]])
