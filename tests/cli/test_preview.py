import asyncio

from drill.tui.preview import PreviewApp
from tests.support import FIXED
from tests.tui.driver import run_app


def test_the_preview_opens_on_the_question_and_seed_given(drill, monkeypatch):
    screens = []

    async def capture_screen(app):
        async with run_app(app) as driver:
            await driver.wait_for_text("Preview")
            screens.append(driver.text)

    monkeypatch.setattr("drill.cli.author.is_interactive_terminal", lambda: True)
    monkeypatch.setattr(PreviewApp, "run", lambda app: asyncio.run(capture_screen(app)))
    assert drill("preview", FIXED, "fixed/numeric", "--seed", 7).status == 0
    [screen] = screens
    assert "Six people waited" in screen
    assert "seed 7" in screen


def test_the_preview_needs_a_terminal(drill):
    result = drill("preview", FIXED)
    assert result.status == 1
    assert "needs a terminal" in result.err


def test_a_misspelt_id_names_the_nearest(drill):
    result = drill("preview", FIXED, "numerik")
    assert result.status == 1
    assert "Did you mean `numeric`" in result.err
