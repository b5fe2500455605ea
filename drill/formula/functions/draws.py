"""Random draws. Arguments are in numpy's order; `size` is a count or a shape such as [50, 8]."""

from collections.abc import Callable
from functools import lru_cache
from math import prod
from types import SimpleNamespace

import numpy as np
from numpy.random import Generator

from drill.formula.cost_budget import (
    ELEMENT_ALLOCATION_COST,
    MAX_ELEMENT_COUNT,
    WorkLimitError,
    count_broadcast_elements,
)
from drill.formula.display import snap_to_half
from drill.formula.functions.lists import require_list
from drill.formula.registry import register_function
from drill.formula.values import (
    AnnotatedValue,
    Frame,
    PythonValue,
    RawValue,
    Record,
    count_elements,
    describe_type,
)
from drill.stats.inputs import Floats


def _validate_integers(values: Floats, label: str) -> np.ndarray:
    rounded = np.rint(values)
    if ((snap_to_half(values) != rounded) | (np.abs(rounded) > 2**53)).any():
        raise ValueError(f"{label} must be a whole number")
    return np.asarray(rounded.astype(np.int64))


def _parse_shape(size: Floats | None) -> tuple[int, ...] | None:
    # A fourth number is enough to show that there are too many.
    return None if size is None else _validate_shape(tuple(size.flat[:4].tolist()))


# Cached because each draw parses its shape three times: for its size, its cost and its values.
@lru_cache(maxsize=256)
def _validate_shape(lengths: tuple[float, ...]) -> tuple[int, ...]:
    if len(lengths) > 3 or any(length < 1 for length in lengths):
        raise ValueError("size must be 1 or more, or a shape of up to 3 such numbers")
    return tuple(_validate_integers(np.array(lengths), "size").tolist())


def _estimate_draw_size(arguments: SimpleNamespace) -> float:
    parameters = [value for name, value in vars(arguments).items() if name != "size"]
    shape = _parse_shape(arguments.size)
    if not shape:
        return count_broadcast_elements(*parameters)
    # numpy's `integers` does not check this, and reads past the end of a list that is too short.
    for parameter in parameters:
        axes = zip(parameter.shape[::-1], shape[::-1], strict=False)
        if parameter.ndim > len(shape) or any(
            actual not in (1, expected) for actual, expected in axes
        ):
            sizes = ["×".join(map(str, dimensions)) for dimensions in (parameter.shape, shape)]
            raise ValueError(f"a list of size {sizes[0]} does not fit size {sizes[1]}")
    return prod(shape)


def register_draw[Body: Callable[..., PythonValue | AnnotatedValue]](
    draw_cost: float,
) -> Callable[[Body], Body]:
    """Return a decorator that registers a draw function, which costs `draw_cost` per value."""
    return register_function(
        "draws",
        estimate_size=_estimate_draw_size,
        estimate_work=lambda arguments: _estimate_draw_size(arguments) * draw_cost,
    )


def _estimate_pick_size(arguments: SimpleNamespace) -> float:
    if not isinstance(arguments.options, np.ndarray | tuple | str):
        raise ValueError(
            f"the options must be a list, as in [1, 2], not {describe_type(arguments.options)}"
        )
    return prod(_parse_shape(arguments.size) or [1]) * count_elements(arguments.options[:1])


@register_function("draws", estimate_size=_estimate_pick_size)
def pick(
    options: RawValue, size: Floats | None = None, weights: Floats | None = None, *, rng: Generator
) -> PythonValue:
    """One of the options or, with `size`, that many, with replacement.

    With `weights`, each option's chance is in proportion to its weight.
    """
    options = options if isinstance(options, tuple) and size is None else require_list(options)
    if len(options) == 0:
        raise ValueError("the list is empty")
    if weights is None:
        return options[rng.integers(len(options), size=_parse_shape(size))]
    if weights.shape != (len(options),) or not (weights.min() >= 0 and weights.sum() > 0):
        raise ValueError("give a weight of 0 or more for each option, and not all of them 0")
    return options[rng.choice(len(options), _parse_shape(size), p=weights / weights.sum())]


def _require_frame_or_list(x: RawValue) -> Frame | np.ndarray:
    return x if isinstance(x, Frame) else require_list(x)


def _count_items(items: Frame | np.ndarray) -> int:
    return items.row_count if isinstance(items, Frame) else len(items)


def _select_items(items: Frame | np.ndarray, rows: np.ndarray) -> RawValue:
    """Return `items` at the indices `rows`. A 2-D `rows` gives a 2-D array for every column."""
    if not isinstance(items, Frame):
        return np.asarray(items[rows])
    if rows.ndim == 1:
        return items.select_rows(rows)
    columns = {name: column[rows] for name, column in items.columns.items()}
    return Record(items.title, items.fields, columns.__getitem__, rows.size * len(columns))


def _estimate_resample_size(arguments: SimpleNamespace) -> float:
    size = count_elements(arguments.x)
    times = 1 if arguments.times is None else arguments.times
    if times < 1:
        raise ValueError(f"times must be 1 or more, not {times}")
    if size * times > MAX_ELEMENT_COUNT > size:
        max_times = MAX_ELEMENT_COUNT // size
        raise WorkLimitError(
            f"{size:,} values can be resampled or shuffled at most {max_times:,} times at once."
        )
    return float(size * times)


@register_function(
    "draws",
    estimate_size=_estimate_resample_size,
    estimate_work=lambda arguments: (
        4 * ELEMENT_ALLOCATION_COST * _estimate_resample_size(arguments)
    ),
)
def shuffle(
    x: RawValue, times: int | None = None, *, rng: Generator
) -> PythonValue | AnnotatedValue:
    """The items, or the rows, in random order. With `times`, a row for each shuffle."""
    items = _require_frame_or_list(x)
    if times is None:
        return _select_items(items, rng.permutation(_count_items(items)))
    orders = rng.permuted(np.tile(np.arange(_count_items(items)), (times, 1)), axis=1)
    return AnnotatedValue(_select_items(items, orders), is_simulated=True)


@register_function("draws", element_cost=5 * ELEMENT_ALLOCATION_COST)
def sample(x: RawValue, size: int, *, rng: Generator) -> PythonValue:
    """`size` of the items, or of a data frame's rows, without replacement."""
    items = _require_frame_or_list(x)
    if not 0 <= size <= _count_items(items):
        raise ValueError(
            f"size must lie between 0 and the number of items, {_count_items(items):,}, not "
            f"{size:,}"
        )
    return _select_items(items, rng.permutation(_count_items(items))[:size])


@register_draw(0)
def integers(
    low: Floats, high: Floats, size: Floats | None = None, *, rng: Generator
) -> PythonValue:
    """Whole numbers from low up to, but not including, high."""
    return rng.integers(
        _validate_integers(low, "low"), _validate_integers(high, "high"), _parse_shape(size)
    )


@register_draw(0)
def uniform(
    low: Floats, high: Floats, size: Floats | None = None, *, rng: Generator
) -> PythonValue:
    """Numbers spread evenly between low and high."""
    return rng.uniform(low, high, _parse_shape(size))


@register_draw(10)
def normal(mean: Floats, sd: Floats, size: Floats | None = None, *, rng: Generator) -> PythonValue:
    """Values from a normal distribution."""
    return rng.normal(mean, sd, _parse_shape(size))


@register_draw(20)
def lognormal(
    mean: Floats, sd: Floats, size: Floats | None = None, *, rng: Generator
) -> PythonValue:
    """Right-skewed values, whose logarithm is normal with this mean and sd."""
    return rng.lognormal(mean, sd, _parse_shape(size))


@register_draw(10)
def exponential(mean: Floats, size: Floats | None = None, *, rng: Generator) -> PythonValue:
    """Waiting times with this mean."""
    return rng.exponential(mean, _parse_shape(size))


@register_draw(60)
def beta(a: Floats, b: Floats, size: Floats | None = None, *, rng: Generator) -> PythonValue:
    """Values between 0 and 1 with mean a / (a + b)."""
    return rng.beta(a, b, _parse_shape(size))


@register_draw(60)
def gamma(
    shape: Floats, scale: Floats, size: Floats | None = None, *, rng: Generator
) -> PythonValue:
    """Right-skewed values with mean shape × scale."""
    return rng.gamma(shape, scale, _parse_shape(size))


@register_draw(60)
def geometric(p: Floats, size: Floats | None = None, *, rng: Generator) -> PythonValue:
    """The trial, counting from 1, on which the first success comes."""
    return rng.geometric(p, _parse_shape(size))


@register_draw(60)
def student_t(df: Floats, size: Floats | None = None, *, rng: Generator) -> PythonValue:
    """Heavy-tailed values; df = 1 is the Cauchy distribution."""
    return rng.standard_t(df, _parse_shape(size))


@register_draw(60)
def poisson(mean: Floats, size: Floats | None = None, *, rng: Generator) -> PythonValue:
    """Poisson counts of events, with this mean."""
    return rng.poisson(mean, _parse_shape(size))


@register_draw(60)
def binomial(n: Floats, p: Floats, size: Floats | None = None, *, rng: Generator) -> PythonValue:
    """Successes in n trials; n = 1 gives 0s and 1s."""
    return rng.binomial(_validate_integers(n, "n"), p, _parse_shape(size))


def _estimate_multinomial_size(arguments: SimpleNamespace) -> float:
    return float(prod(_parse_shape(arguments.size) or [1]) * arguments.p.size)


@register_function(
    "draws",
    estimate_size=_estimate_multinomial_size,
    estimate_work=lambda arguments: _estimate_multinomial_size(arguments) * 60,
)
def multinomial(n: int, p: Floats, size: Floats | None = None, *, rng: Generator) -> PythonValue:
    """How n trials fall among categories with the probabilities p."""
    if p.ndim != 1 or abs(p.sum() - 1) > 1e-6:
        raise ValueError("p must be a list of probabilities that add up to 1")
    return rng.multinomial(n, p / p.sum(), _parse_shape(size))


@register_function("draws", estimate_size=_estimate_resample_size)
def resample(x: RawValue, times: int | None = None, *, rng: Generator) -> AnnotatedValue:
    """`times` bootstrap resamples of x, as rows: median(resample(x, 2000)) is 2,000 medians.

    A data frame's rows are kept whole. Without `times`, there is one resample, in the form of x.
    """
    items = _require_frame_or_list(x)
    n = _count_items(items)
    if n == 0 or (isinstance(items, np.ndarray) and items.ndim > 1):
        raise ValueError("x must be a flat list or a data frame, and not empty")
    rows = rng.integers(n, size=n if times is None else (times, n), dtype=np.min_scalar_type(n))
    return AnnotatedValue(_select_items(items, rows), is_simulated=True)
