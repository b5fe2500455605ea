"""Formatting of values as text and as JSON, without floating-point noise."""

import re
from dataclasses import asdict
from math import floor, isinf, isnan, log10
from typing import Any

import numpy as np

from drill.document.figures import Figure
from drill.formula.cost_budget import WorkLimitError
from drill.formula.syntax import FormulaError
from drill.formula.values import Frame, Record, Value, count_elements, describe_type, unwrap_value
from drill.stats.inputs import Floats

MAX_FORMATTED_ELEMENT_COUNT = 2000
PREVIEW_ROW_COUNT = 12
FORMAT_SPEC_PATTERN = re.compile(
    r"(?P<sign>\+?)(?P<commas>,?)(?:\.(?P<digits>\d\d?))?(?P<style>[dfeg%]?)"
)


def snap_to_half(value: Floats | float) -> Floats:
    """Snap values that are within rounding error of a multiple of 0.5 to that multiple."""
    nearest = np.rint(2 * value) / 2
    return np.where(np.abs(value - nearest) <= 2e-14 * np.abs(value), nearest, value)


def round_half_away(value: Floats | float, decimals: int = 0) -> Floats:
    """Round `value` to `decimals` decimals, with ties away from zero."""
    scale = 10.0 ** abs(decimals)
    scaled = snap_to_half(np.abs(value) * scale if decimals >= 0 else np.abs(value) / scale)
    rounded = np.where(scaled < 2**52, np.floor(scaled + 0.5), scaled)
    return np.asarray(
        np.copysign(rounded / scale if decimals >= 0 else rounded * scale, value) + 0.0
    )


def format_number(value: float, spec: str = "", figures: int = 12) -> str:
    """Format `value` by a `spec` such as `.2f`, `,d` or `.1%`, or to at most `figures` figures."""
    if isnan(value):
        return "undefined"
    if isinf(value):
        return "∞" if value > 0 else "-∞"
    spec_match = FORMAT_SPEC_PATTERN.fullmatch(spec)
    assert spec_match is not None
    sign, commas, digits, style = spec_match.groups()

    def format_fixed(number: float, decimals: int) -> str:
        # Python's own rounding is far quicker, and differs only next to a half.
        rounded = round(number * (1 - 1e-13), decimals)
        if rounded != round(number * (1 + 1e-13), decimals):
            rounded = float(round_half_away(number, decimals))
        return f"{rounded:{sign}z{commas}.{max(decimals, 0)}f}"

    if style == "d":
        return format_fixed(value, 0)
    if style == "f":
        return format_fixed(value, int(digits or 6))
    if style == "%":
        return format_fixed(value * 100, int(digits or 0)) + "%"
    if style == "e":
        return f"{value:{sign}.{digits or 2}e}"
    magnitude = abs(value)
    figures = max(1, int(digits)) if digits else figures
    if magnitude and not 1e-7 <= magnitude < 1e15:
        return f"{value:{sign}.{figures}g}"
    decimals = figures - 1 - (floor(log10(magnitude)) if magnitude else 0)
    if digits:
        return format_fixed(value, decimals)
    text = format_fixed(value, max(decimals, 0))
    return text.rstrip("0").rstrip(".") if "." in text else text


def format_value(value: Value, spec: str = "") -> str:
    """Format `value` for a placeholder, joining a list's items with commas."""
    value = unwrap_value(value)
    if isinstance(value, np.ndarray | tuple):
        if count_elements(value) > MAX_FORMATTED_ELEMENT_COUNT:
            raise WorkLimitError(
                f"Text can show at most {MAX_FORMATTED_ELEMENT_COUNT:,} values of a list."
            )
        items = value.tolist() if isinstance(value, np.ndarray) and value.ndim == 1 else value
        return ", ".join(
            f"[{format_value(item, spec)}]"
            if isinstance(item, np.ndarray | tuple)
            else format_value(item, spec)
            for item in items
        )
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float):
        return format_number(value, spec)
    if isinstance(value, str):
        return value
    raise FormulaError(f"Text cannot show {describe_type(value)}.")


def format_preview(value: Value, figures: int = 7) -> str:
    """Format `value` as calculator output, eliding the middle of a long list."""
    value = unwrap_value(value)
    if isinstance(value, Frame):
        return _format_frame_preview(value, figures)
    if isinstance(value, Record):
        width = max(map(len, value.fields), default=0)
        lines = (
            f"{name:{width}}  {format_preview(value.read(name), figures)}" for name in value.fields
        )
        return "\n".join(lines)
    if isinstance(value, np.ndarray | tuple):
        if count_elements(value) <= 50:
            items = value.tolist() if isinstance(value, np.ndarray) and value.ndim == 1 else value
            return f"[{', '.join(format_preview(item, figures) for item in items)}]"
        if isinstance(value, tuple) or value.ndim > 1:
            return describe_type(value)
        start, end = (format_preview(part, figures) for part in (value[:5], value[-2:]))
        return f"{start[:-1]}, …, {end[1:]} ({len(value):,} values)"
    if isinstance(value, Figure):
        return describe_type(value)
    return (
        format_number(value, figures=figures) if isinstance(value, float) else format_value(value)
    )


def _format_frame_preview(frame: Frame, figures: int) -> str:
    columns = []
    for name, column in frame.select_rows(slice(PREVIEW_ROW_COUNT)).columns.items():
        texts = [name, *(format_preview(cell, figures) for cell in column.tolist())]
        width = max(map(len, texts))
        columns.append([text.rjust(width) for text in texts])
    lines = ["  ".join(row) for row in zip(*columns, strict=True)]
    if frame.row_count > PREVIEW_ROW_COUNT:
        lines.append(f"… ({frame.row_count:,} rows)")
    return "\n".join(lines)


def to_json(value: Value) -> Any:
    """Convert `value` to JSON data: undefined is null, infinity is "inf", and integers are ints."""
    value = unwrap_value(value)
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, float):
        return _convert_number_to_json(value)
    if isinstance(value, list | tuple):
        return [to_json(item) for item in value]
    if isinstance(value, Record):
        return {name: to_json(value.read(name)) for name in value.fields}
    return asdict(value) if isinstance(value, Figure) else value


def _convert_number_to_json(value: float) -> float | str | None:
    if isnan(value):
        return None
    if isinf(value):
        return "inf" if value > 0 else "-inf"
    # Prefer a short decimal within one bit of the value: 0.1 + 0.2 is 0.3.
    short = float(f"{value:.12g}")
    value = short if abs(short - value) <= 4e-16 * abs(value) else value
    return int(value) if value.is_integer() and abs(value) < 2**53 else value
