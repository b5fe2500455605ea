"""The dark and light themes. Documents use ANSI colour names, which each theme maps to RGB."""

from rich.terminal_theme import TerminalTheme
from textual.color import Color
from textual.theme import Theme

_ANSI_COLOUR_NAMES = (
    "black",
    "red",
    "green",
    "yellow",
    "blue",
    "magenta",
    "cyan",
    "white",
    "bright black",
)
_PALETTES = {
    "dark": "#161b22 #ff8b82 #6fd58a #f0c05a #82aaff #dc9cf0 #66c8ea #e2e7ec #76818d",
    "light": "#fbfaf7 #bb2a22 #1a7438 #a35a00 #2456c4 #8f34ab #076c96 #1f2630 #8b939c",
}
_PANEL_COLOURS = {"dark": "#252d38", "light": "#e9e7e0"}


def _get_colours(name: str) -> dict[str, str]:
    return dict(zip(_ANSI_COLOUR_NAMES, _PALETTES[name].split(), strict=True))


def create_theme(name: str) -> Theme:
    """Return the Textual theme `name`, which is "dark" or "light"."""
    colours = _get_colours(name)
    return Theme(
        name,
        primary=colours["cyan"],
        accent=colours["cyan"],
        warning=colours["yellow"],
        error=colours["red"],
        success=colours["green"],
        foreground=colours["white"],
        background=colours["black"],
        surface=colours["black"],
        panel=_PANEL_COLOURS[name],
        dark=name == "dark",
    )


def create_ansi_palette(name: str) -> TerminalTheme:
    """Return the ANSI colour palette of the theme `name`."""
    colours = [Color.parse(hex_colour).rgb for hex_colour in _get_colours(name).values()]
    return TerminalTheme(colours[0], colours[7], colours[:8], [colours[8], *colours[1:8]])
