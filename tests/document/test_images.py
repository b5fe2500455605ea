"""Tests that recover the values of SVG plots from their paths and axis labels."""

import io
import re
from functools import partial
from xml.etree import ElementTree

import numpy as np
import pytest
import resvg_py
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from drill.document.figures import Panels, Plot, Series
from drill.document.svg import render_png, render_svg
from drill.document.svg.text_metrics import measure_text_width
from drill.formula.scope import Scope

SVG_NAMESPACE = "{http://www.w3.org/2000/svg}"
BLUE = "#0072b2"
ORANGE = "#d55e00"
NUMBER_PATTERN = r"-?[\d.]+"


def evaluate_plots(formula):
    figure = Scope().evaluate(formula)
    return figure.plots if isinstance(figure, Panels) else [figure]


def render_svg_tree(formula):
    return ElementTree.fromstring(render_svg(evaluate_plots(formula)))


def collect_texts(root):
    return [element.text for element in root.iter(f"{SVG_NAMESPACE}text")]


def parse_vertices(path_data):
    """Return the vertices of `path_data`, ignoring the relative commands that draw markers."""
    points = []
    for command, arguments in re.findall(r"([MHV])([-\d. ]+)", path_data):
        numbers = [*map(float, arguments.split())]
        if command == "M":
            points += zip(numbers[::2], numbers[1::2], strict=True)
        elif command == "H":
            points.append((numbers[0], points[-1][1]))
        else:
            points.append((points[-1][0], numbers[0]))
    return np.array(points)


def read_path_values(formula, **attributes):
    """Return the x and y values of the vertices of the first path that has `attributes`."""
    [plot] = evaluate_plots(formula)
    root = render_svg_tree(formula)
    path = next(
        element
        for element in root.iter(f"{SVG_NAMESPACE}path")
        if attributes.items() <= element.attrib.items()
    )
    x, y = parse_vertices(path.get("d")).T
    labels = root.findall(f".//{SVG_NAMESPACE}g[@text-anchor='end']/{SVG_NAMESPACE}text")
    y_ticks = [(float(element.get("y")) - 4, element.text) for element in labels]
    labels = root.findall(
        f".//{SVG_NAMESPACE}g[@text-anchor='middle']/{SVG_NAMESPACE}text[@y='13']"
    )
    x_ticks = [(float(element.get("x")), element.text) for element in labels]
    if plot.categories:
        x_ticks = [(coordinate, str(plot.categories.index(name))) for coordinate, name in x_ticks]
    return convert_to_values(x, x_ticks, plot.log_x), convert_to_values(y, y_ticks, plot.log_y)


def convert_to_values(coordinates, ticks, log):
    values = np.array([float(label.replace("−", "-")) for _, label in ticks])
    # Measured from the first, so that large values which are close together keep their digits.
    steps = np.log10(values) if log else values - values[0]
    fitted_values = np.polyval(
        np.polyfit([coordinate for coordinate, _ in ticks], steps, 1), coordinates
    )
    return (10**fitted_values if log else fitted_values + values[0]).tolist()


def approximate_values(values):
    return pytest.approx(values, rel=0, abs=(np.ptp(values) or 1) / 200)


@pytest.mark.parametrize(
    ("formula", "attributes", "x", "y"),
    [
        ("scatter([1, 2, 5], [-2, 6, 4])", {"fill": BLUE}, [1, 2, 5], [-2, 6, 4]),
        ("scatter([3], [4])", {"fill": BLUE}, [3], [4]),
        ("line([1, 2, 3], [5, 5, 5])", {"stroke": BLUE}, [1, 2, 3], [5, 5, 5]),
        ("line([1e90, 3e90], [1e-90, 5e-90])", {"stroke": BLUE}, [1e90, 3e90], [1e-90, 5e-90]),
        ("line([0, 1], [1e9 + 1, 1e9 + 4])", {"stroke": BLUE}, [0, 1], [1e9 + 1, 1e9 + 4]),
        ("line([1, 10, 40], [20, 25, 30], log_x=true, log_y=true)", {"stroke": BLUE}, [1, 10, 40], [20, 25, 30]),
        ("dotplot([1, 2, 2, 7])", {"fill": BLUE}, [1, 2, 2, 7], [1, 1, 2, 1]),
        ("segments([1, 2], [0, 2], [4, 7])", {"stroke": BLUE}, [1, 1, 2, 2], [0, 4, 2, 7]),
        ("histogram([1, 2, 3], breaks=[0, 4])", {"fill": BLUE}, [0, 0, 4, 4], [0, 3, 3, 0]),
        ('bars(["a", "b"], [0, -2])', {"fill": BLUE}, [0.6, 0.6, 1.4, 1.4], [0, -2, -2, 0]),
        ('bars(["a", "b"], [1, 1]) + bars(["a", "b"], [0, 3])', {"fill": ORANGE}, [1, 1, 1.4, 1.4], [0, 3, 3, 0]),
        ('stacked_bars(["a", "b"], [[3, 0], [2, 5]], ["", ""])', {"fill": ORANGE}, [0.7, 0.7, 1.3, 1.3], [2, 7, 7, 2]),
        ("boxplot([1, 3, 4, 6, 8], [2, 3])", {"fill": BLUE}, [-0.25, -0.25, 0.25, 0.25], [3, 6, 6, 3]),
        ("boxplot([1, 3, 4, 6, 8], [2, 3])", {"stroke-width": "2.6"}, [-0.25, 0.25], [4, 4]),
        ("density([0, 2, 4], [0, 0.5, 0], between=[1, 3])", {"fill": BLUE}, [1, 1, 2, 3, 3], [0, 0.25, 0.5, 0.25, 0]),
        ("qqplot([1, 2, 3])", {"stroke": "#666"}, [-0.869, 0.869], [1.356, 2.644]),
        # Data beyond the limits is clipped, and the rest keeps its position and slope.
        ("line([0, 1e6], [0, 1e6], x_limits=[0, 1], y_limits=[0, 5])", {"stroke": BLUE}, [0, 1], [0, 1]),
        ("line([0, 2, 4], [0, 10, 0], y_limits=[0, 5])", {"stroke": BLUE}, [0, 1, 3, 4], [0, 5, 5, 0]),
        ("scatter([0, 1, 2], [0, 5, 9], y_limits=[0, 5])", {"fill": BLUE}, [0, 1], [0, 5]),
        ('bars(["a", "b"], [2, 12], y_limits=[4, 10])', {"fill": BLUE}, [0.6, 0.6, 1.4, 1.4], [4, 10, 10, 4]),
        ("scatter([0, 9], [0, 8], y_limits=[0, 8]) + rule(x=3)", {"stroke": "#666"}, [3, 3], [8, 0]),
        ("line([1, 2, 3, 4], [1, 0, 4, 5], log_y=true)", {"stroke": BLUE}, [3, 4], [4, 5]),
    ],
)  # fmt: skip
def test_what_is_drawn_reads_as_its_values(formula, attributes, x, y):
    assert read_path_values(formula, **attributes) == (approximate_values(x), approximate_values(y))


def test_a_line_that_leaves_the_plot_is_not_joined_along_its_edge():
    path = render_svg_tree("line([0, 2, 4], [0, 10, 0], y_limits=[0, 5])").find(
        f".//*[@stroke='{BLUE}']"
    )
    assert path.get("d").count("M") == 2


def test_the_shortest_bar_shows():
    path = render_svg_tree('bars(["a", "b"], [1, 100000])').find(f".//*[@fill='{BLUE}']")
    (_, base), (_, top) = parse_vertices(path.get("d"))[:2]
    assert base - top == 1


def test_text_stays_text():
    markup = '</text><a b="&amp;">'
    series = Series("bars", [0], [1], f"`{markup}`\x07")
    plot = Plot([series], f"`{markup}`", f"`{markup}`", "a < b", categories=[f"`{markup}`"])
    root = ElementTree.fromstring(render_svg([plot]))
    assert (collect_texts(root).count(markup), collect_texts(root).count("a < b")) == (4, 1)
    assert {element.tag.removeprefix(SVG_NAMESPACE) for element in root.iter()} == {
        *("svg", "rect", "g", "path", "text")
    }


@pytest.mark.parametrize("title", ["a long title " * 12, "統計" * 40])
def test_a_long_title_is_wrapped_to_its_panel(title):
    root = render_svg_tree(f'panels(line([0, 1], [0, 1], title="{title}"), line([0, 1], [0, 1]))')
    lines = collect_texts(root.find(".//*[@font-size='14']"))
    assert "".join(lines).replace(" ", "") == title.replace(" ", "")
    assert max(measure_text_width(line, 14) for line in lines) < int(root.get("width")) / 2


def test_an_overlong_category_name_is_truncated():
    assert "x" * 199 + "…" in collect_texts(render_svg_tree(f'bars(["{"x" * 5000}"], [1])'))


@pytest.mark.parametrize(("count", "is_rotated"), [(3, False), (16, True)])
def test_overlapping_bar_labels_are_rotated(count, is_rotated):
    labels = render_svg_tree(f"bars(arange({count}), repeat(0.125, {count}))").find(
        ".//*[@font-size='10.5']"
    )
    actual = [(element.text, "rotate(-90)" in element.get("transform", "")) for element in labels]
    assert actual == [("0.125", is_rotated)] * count


def test_a_tall_bar_keeps_its_whole_digits():
    assert "12346" in collect_texts(render_svg_tree('bars(["a"], [12345.6])'))


@pytest.mark.parametrize("kind", ["scatter", "line", "bars"])
def test_series_differ_in_black_and_white(kind):
    def collect_shapes(count):
        svg = render_svg([Plot([Series(kind, [0, 1], [1, 2], "a")] * count)])
        # Without their colours and coordinates.
        return set(
            re.sub(rf"#\w{{6}}\b|[MHV]{NUMBER_PATTERN}( {NUMBER_PATTERN})*", "", svg).splitlines()
        )

    for count in (2, 3, 4):
        assert any("path" in shape for shape in collect_shapes(count) - collect_shapes(count - 1))


def test_a_png_has_its_labels_on_a_machine_without_fonts(monkeypatch):
    without_fonts = partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    monkeypatch.setattr(resvg_py, "svg_to_bytes", without_fonts)
    pixels = np.array(
        Image.open(io.BytesIO(render_png(evaluate_plots('line([0, 1], [0, 1], title="μ")'))))
    )
    assert pixels[:30, :, :3].min() < 100


VALUES = st.floats(-1e100, 1e100) | st.integers(-3, 20).map(float)
LIMITS = st.none() | st.lists(VALUES, min_size=2, max_size=2).map(sorted)


@st.composite
def generate_series(draw):
    sizes = {"histogram": (4, 3), "box": (1, 6), "segments": (2, 4), "rule": (2, 0)}
    kind = draw(st.sampled_from([*sizes, "scatter", "line", "bars", "stack", "dots", "qq", "area"]))
    x_count, y_count = sizes.get(kind, (3, 3))
    heights = st.integers(1, 99).map(float) if kind == "dots" else VALUES
    x = draw(st.lists(VALUES, min_size=x_count, max_size=x_count).map(sorted))
    y = draw(st.lists(heights, min_size=y_count, max_size=y_count))
    return Series(kind, x, y, draw(st.sampled_from(["", "a"])))


@pytest.mark.slow
@given(
    st.builds(
        Plot,
        st.lists(generate_series(), max_size=3),
        x_limits=LIMITS,
        y_limits=LIMITS,
        log_x=st.booleans(),
        log_y=st.booleans(),
        categories=st.none() | st.lists(st.sampled_from(["", "a", "a long name"]), max_size=40),
    ),
    st.sampled_from([1, 3]),
)
@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
def test_any_plot_can_be_drawn(plot, panel_count):
    svg = render_svg([plot] * panel_count)
    assert ElementTree.fromstring(svg).tag == f"{SVG_NAMESPACE}svg"
    assert not re.search("nan|inf", svg)
