"""Builders for SVG elements and path data."""

from collections.abc import Iterable


def format_coordinate(value: float) -> str:
    """Format `value` to a tenth of a pixel, which is precise enough for print."""
    return f"{value:z.1f}".removesuffix(".0")


def render_element(tag: str, content: str = "", /, **attributes: str | float) -> str:
    """Render the element `tag` around the markup `content`, omitting empty `attributes`.

    Attribute values are not escaped, so they must not contain user text.
    """
    attribute_text = "".join(
        f" {name.replace('_', '-')}="
        f'"{value if isinstance(value, str) else format_coordinate(value)}"'
        for name, value in attributes.items()
        if value != ""
    )
    return f"<{tag}{attribute_text}>{content}</{tag}>" if content else f"<{tag}{attribute_text}/>"


def render_group(children: Iterable[str], **attributes: str | float) -> str:
    """Wrap `children` in a `g` element, or return an empty string if there are none."""
    content = "\n".join(filter(None, children))
    return render_element("g", f"\n{content}\n", **attributes) if content else ""


def render_stroked_path(path_data: str, colour: str, width: float = 1, dashes: str = "") -> str:
    """Render `path_data` as an unfilled path, or return an empty string if it is empty."""
    if not path_data:
        return ""
    return render_element(
        "path",
        d=path_data,
        fill="none",
        stroke=colour,
        stroke_width=width,
        stroke_dasharray=dashes,
        stroke_linejoin="round",
    )


def render_filled_path(path_data: str, fill: str, **attributes: str | float) -> str:
    """Render `path_data` as a filled path, or return an empty string if it is empty."""
    return render_element("path", d=path_data, fill=fill, **attributes) if path_data else ""


def format_move_command(x: float, y: float) -> str:
    """Return the path command that moves to (`x`, `y`)."""
    return f"M{format_coordinate(x)} {format_coordinate(y)}"


def format_polyline(points: Iterable[Iterable[float]]) -> str:
    """Return the path data of a line through `points`."""
    return "M" + " ".join(format_coordinate(value) for point in points for value in point)


def format_vertical_line(x: float, start: float, end: float) -> str:
    """Return the path data of a vertical line at `x` from `start` to `end`."""
    return f"{format_move_command(x, start)}V{format_coordinate(end)}"


def format_horizontal_line(y: float, start: float, end: float) -> str:
    """Return the path data of a horizontal line at `y` from `start` to `end`."""
    return f"{format_move_command(start, y)}H{format_coordinate(end)}"


def format_rectangle(left: float, right: float, base: float, top: float) -> str:
    """Return the path data of a closed rectangle."""
    left_edge = format_vertical_line(left, base, top)
    return f"{left_edge}H{format_coordinate(right)}V{format_coordinate(base)}z"
