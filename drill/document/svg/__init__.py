"""Plots as images: SVG for pages, and the same drawing as PNG for learning platforms."""

from math import ceil

import resvg_py

from drill.document.figures import Plot
from drill.document.plain import render_plain_line
from drill.document.svg.frame import PLOT_HEIGHT, PlotFrame, compute_left_margin
from drill.document.svg.shapes import render_element, render_group
from drill.document.svg.text_metrics import FONT_FAMILY, FONT_FILE, FONT_SIZE

# Sizes are in CSS pixels throughout this package.
_SINGLE_PLOT_WIDTH = 500
_MULTI_PLOT_WIDTH = 672
_PNG_ZOOM = 1.25
# In characters. An image grows to fit its text, so this bounds the image size.
_MAX_LABEL_LENGTH = 200


def _format_label(markdown: str) -> str:
    text = render_plain_line(markdown)
    return text if len(text) <= _MAX_LABEL_LENGTH else f"{text[: _MAX_LABEL_LENGTH - 1]}…"


def render_svg(plots: list[Plot]) -> str:
    """Render `plots` as one SVG image, in aligned panels of equal size for comparison."""
    plots = [plot.map_texts(_format_label) for plot in plots]
    column_count = min(len(plots), 2 if len(plots) == 4 else 3)
    width = _SINGLE_PLOT_WIDTH if column_count == 1 else _MULTI_PLOT_WIDTH
    panel_width = width // column_count
    left = max(compute_left_margin(plot, panel_width) for plot in plots)
    frames = [PlotFrame(plot, panel_width, left) for plot in plots]
    panels = []
    height = 0
    for start in range(0, len(frames), column_count):
        row_frames = frames[start : start + column_count]
        top = height + ceil(max(frame.top_margin for frame in row_frames))
        for column, frame in enumerate(row_frames):
            translation = f"translate({column * panel_width + left} {top})"
            panels.append(render_group(frame.render_elements(), transform=translation))
        height = top + PLOT_HEIGHT + ceil(max(frame.bottom_margin for frame in row_frames))
    background = render_element("rect", width=width, height=height, fill="#fff")
    return render_element(
        "svg",
        "\n".join(["", background, *panels, ""]),
        xmlns="http://www.w3.org/2000/svg",
        width=width,
        height=height,
        viewBox=f"0 0 {width} {height}",
        font_family=FONT_FAMILY,
        font_size=FONT_SIZE,
    )


def render_png(plots: list[Plot]) -> bytes:
    """Render `plots` as one PNG image, using the bundled font."""
    return resvg_py.svg_to_bytes(render_svg(plots), zoom=_PNG_ZOOM, font_files=[str(FONT_FILE)])
