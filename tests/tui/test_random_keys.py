"""Seeded random keys in a real pseudo-terminal. For a long run, set DRILL_KEY_SEEDS to 100."""

import os
from random import Random

import pytest

from tests.terminal import Terminal

pytestmark = pytest.mark.slow

PRINTABLE_KEYS = [bytes([code]) for code in b"abcdefghijklmnoprstuvwxyz0123456789 ?.,([+-*/\t"]
# Ctrl+C and Ctrl+Q quit, and so does q on some screens.
CONTROL_KEYS = [bytes([code]) for code in range(32) if code not in (3, 17)]
NAVIGATION_KEYS = [b"\x1b[" + end for end in b"A B C D H F Z 3~ 5~ 6~ 11~".split()]
UNUSUAL_INPUTS = [
    b"\xff",
    b"\xc3",
    "é界🙂".encode(),
    b"\x1b[200~1\n2\x1b[201~",
    b"\x7f",
    b"mean(",
    b"in 3 days",
]
BURST_COUNT = 120
# Random keys nearly always start a study session, so each run first opens one of these screens.
SCREEN_TEXT_BY_KEY = {
    "\r": "New lesson",
    "f": "Finding your level",
    "z": "Set a quiz",
    "g": "Set a goal",
    "b": "Search words",
    "l": "Next lesson",
    "p": "Mastery:",
    "a": "A card of your own",
}


def _generate_input(rng, size):
    if rng.random() < 0.08:
        coordinates = f"{rng.randint(1, size[0])};{rng.randint(1, size[1])}"
        button = rng.choice([0, 0, 0, 64, 65])
        return f"\x1b[<{button};{coordinates}M\x1b[<{button};{coordinates}m".encode()
    key_groups = [PRINTABLE_KEYS, [b"\r"], [b"\x1b"], NAVIGATION_KEYS, CONTROL_KEYS, UNUSUAL_INPUTS]
    return rng.choice(rng.choices(key_groups, [8, 5, 3, 3, 2, 1])[0])


@pytest.mark.parametrize("seed", range(int(os.environ.get("DRILL_KEY_SEEDS", 2))))
def test_random_keys_never_end_the_app(drill, monkeypatch, seed):
    for name in ("BROWSER", "VISUAL"):
        monkeypatch.setenv(name, "true")
    rng = Random(seed)
    size = [(80, 24), (130, 36), (40, 12)][seed % 3]
    with Terminal(size=size) as terminal:
        terminal.wait_for_text("Today")
        key, expected_text = list(SCREEN_TEXT_BY_KEY.items())[seed % len(SCREEN_TEXT_BY_KEY)]
        terminal.type(key)
        terminal.wait_for_text(expected_text)
        for _ in range(BURST_COUNT):
            terminal.type(
                b"".join(_generate_input(rng, size) for _ in range(rng.choice([1, 2, 3, 12])))
            )
            terminal.read(0.05)
            assert terminal.process.poll() is None, terminal.output[-6000:].decode(errors="replace")
            terminal.exit_python()
        assert terminal.quit() == 0, terminal.output[-6000:].decode(errors="replace")
    assert drill("progress").status == 0
