"""A grid of character cells to draw on: braille dots for lines and points, blocks for bars."""

from itertools import groupby

import numpy as np
from rich.text import Text

from drill.document.axes import Coordinates, clip_segments
from drill.document.terminal_plots.axis import Axis

# The bit for each dot of a braille cell, by row from the bottom and then by column.
_BRAILLE_BITS = np.array([[0x40, 0x80], [0x04, 0x20], [0x02, 0x10], [0x01, 0x08]])
_EIGHTH_BLOCKS = " ▁▂▃▄▅▆▇█"


class Canvas:
    """A drawing surface clipped to its axes. Coordinates are in cells from the bottom left."""

    def __init__(self, x_axis: Axis, y_axis: Axis) -> None:
        width = x_axis.cell_count
        height = y_axis.cell_count
        self.width = width
        self.height = height
        self._low, self._high = np.array([x_axis.visible_range, y_axis.visible_range]).T
        self._dots = np.zeros((height, width), dtype=np.int64)
        self._glyphs = np.full((height, width), " ", dtype=object)
        self._colours = np.full((height, width), "", dtype=object)
        self._backgrounds = np.full((height, width), "", dtype=object)

    def clip_points(self, x: Coordinates, y: Coordinates) -> tuple[Coordinates, Coordinates]:
        """Return the points within the axis limits.

        A point on the far edge moves to the last cell.
        """
        points = np.column_stack([x, y])
        x, y = points[((self._low <= points) & (points <= self._high)).all(axis=1)].T
        return np.clip(x, 0, self.width - 1e-3), np.clip(y, 0, self.height - 1e-3)

    def draw_dots(
        self, x: Coordinates, y: Coordinates, colour: str, *, is_background: bool = False
    ) -> None:
        """Draw a braille dot at each point. With `is_background`, skip occupied cells."""
        is_visible = (x >= 0) & (x < self.width) & (y >= 0) & (y < self.height)
        # A bar under one row high would vanish behind a dot.
        is_in_bottom_row = is_visible & (y < 1)
        is_visible[is_in_bottom_row] = ~np.isin(
            self._glyphs[0, x[is_in_bottom_row].astype(int)], [*_EIGHTH_BLOCKS[1:-1]]
        )
        if is_background:
            is_visible[is_visible] = (
                self._colours[y[is_visible].astype(int), x[is_visible].astype(int)] == ""
            )
        dot_columns = (x[is_visible] * 2).astype(int)
        dot_rows = (y[is_visible] * 4).astype(int)
        cells = dot_rows // 4, dot_columns // 2
        np.bitwise_or.at(self._dots, cells, _BRAILLE_BITS[dot_rows % 4, dot_columns % 2])
        self._colours[cells] = colour

    def draw_path(self, x: Coordinates, y: Coordinates, colour: str, dashes: str = "1") -> None:
        """Draw a line through the points, broken at NaN. `dashes` is a repeating bit pattern."""
        start = np.array([x[:-1], y[:-1]])
        step = np.diff([x, y])
        # Rasterise only the visible part of each segment.
        entry_fractions, exit_fractions = clip_segments(x, y, self._low, self._high)
        with np.errstate(all="ignore"):
            lengths = np.abs(step * [[2], [4]]).max(axis=0) * (exit_fractions - entry_fractions)
        dot_counts = np.ceil(np.where(lengths > 0, lengths, 0)).astype(int)
        segment = np.repeat(np.arange(len(dot_counts)), dot_counts)
        fractions = (
            np.arange(len(segment)) - (dot_counts.cumsum() - dot_counts)[segment]
        ) / dot_counts[segment]
        points = start[:, segment] + step[:, segment] * (
            entry_fractions[segment] + fractions * (exit_fractions - entry_fractions)[segment]
        )
        distances = (lengths / np.maximum(dot_counts, 1))[segment].cumsum().astype(int)
        is_drawn = np.array([dash == "1" for dash in dashes])[distances % len(dashes)]
        x = np.append(points[0, is_drawn], x[-1])
        y = np.append(points[1, is_drawn], y[-1])
        self.draw_dots(*self.clip_points(x, y), colour)

    def fill_area(self, x: Coordinates, y: Coordinates, base: float, colour: str) -> None:
        """Fill in every dot from `base` up to the line through the points."""
        grid_x = np.append(np.arange(0.25, self.width, 0.5), [x[0], x[-1]])
        grid_x, grid_y = np.meshgrid(grid_x, np.arange(0.125, self.height, 0.25))
        tops = np.maximum(np.interp(grid_x, x, y), base + 0.125)
        is_shaded = (x[0] <= grid_x) & (grid_x <= x[-1]) & (base <= grid_y) & (grid_y <= tops)
        self.draw_dots(*self.clip_points(grid_x[is_shaded], grid_y[is_shaded]), colour)

    def write_text(
        self, x: float, y: float, text: str, colour: str, *, is_background: bool = False
    ) -> None:
        """Write `text` from (`x`, `y`). With `is_background`, skip occupied cells."""
        if not (0 <= x < self.width and 0 <= y < self.height):
            return
        for column, glyph in enumerate(text[: self.width - int(x)], int(x)):
            cell = int(y), column
            if not (is_background and self._colours[cell]):
                self._glyphs[cell] = glyph
                self._colours[cell] = colour
                self._dots[cell] = 0

    def draw_column(self, x: int, base: float, top: float, colour: str, fill: str = "█") -> None:
        """Draw a bar in column `x` from `base` to `top`, at least an eighth of a cell high."""
        if not 0 <= x < self.width:
            return
        base, top = (min(max(end, self._low[1]), self._high[1]) for end in (base, top))
        for row in range(self.height):
            coverage = min(row + 1, max(base, top)) - max(row, min(base, top))
            if coverage <= 1e-5:
                continue
            eighths = max(1, round(coverage * 8))
            if eighths > 4 and (top < base or fill != "█"):
                glyph = fill
            elif top < base:
                glyph = "▀"
            else:
                glyph = _EIGHTH_BLOCKS[eighths]
            self.write_text(x, row, glyph, colour)
            self._backgrounds[row, x] = colour if glyph == "█" else ""

    def render_lines(self) -> list[Text]:
        """Return the rows as coloured text, from top to bottom."""
        lines = []
        layers = (self._dots, self._glyphs, self._colours, self._backgrounds)
        for row in zip(*(layer[::-1].tolist() for layer in layers), strict=True):
            cells = (
                (
                    chr(0x2800 + dots) if dots else glyph,
                    f"{colour} on {background}" if background and background != colour else colour,
                )
                for dots, glyph, colour, background in zip(*row, strict=True)
            )
            line = Text()
            for style, run in groupby(cells, key=lambda cell: cell[1]):
                line.append("".join(glyph for glyph, _ in run), style)
            lines.append(line)
        return lines
