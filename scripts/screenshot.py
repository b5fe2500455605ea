"""Make the README's screenshot by driving the app. Run with `python -m scripts.screenshot`."""

import asyncio
import re
import tempfile
from datetime import datetime
from pathlib import Path
from random import Random

from drill.core.paths import Home
from drill.study.session import Session
from drill.study.session_queue import QueueEntry
from drill.tui.app import DrillApp
from drill.workspace.workspace import Workspace

OUTPUT_FILE = Path(__file__).parents[1] / "docs" / "screenshot.svg"
QUESTION = "bootstrap/median-interval"
SEED = 3
# Questions answered before it, so that the progress bar shows.
ANSWERED_COUNT = 7


async def take_screenshot(home):
    workspace = Workspace(home, lambda: datetime(2027, 3, 1, 9).astimezone())
    workspace.rng = Random(0)
    choices = [name for name, kind in workspace.library.types.items() if kind == "choice"]
    session = Session(
        workspace,
        [*choices[:ANSWERED_COUNT], QueueEntry(QUESTION, SEED), *choices[ANSWERED_COUNT:11]],
    )
    for _ in range(ANSWERED_COUNT):
        session.advance()
        session.mark_lesson_seen()
        session.submit(",".join(session.presentation.part.correct_letters))
    session.advance()
    session.mark_lesson_seen()
    name = next(iter(session.presentation.variant.data))
    app = DrillApp(workspace, session)
    async with app.run_test(size=(128, 36)) as pilot:
        await pilot.press("ctrl+r", *f"m = median(resample({name}, 2000))", "enter")
        await pilot.press(*"histogram(m)", "enter")
        await pilot.press(*"quantile(m, [0.025, 0.975])", "enter", "ctrl+r", *"ans")
        await pilot.pause()
        svg = app.export_screenshot(title="drill")
    workspace.close()
    # Some viewers would otherwise drop the spaces at the start of each run of text.
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    # The picture should load nothing from the network.
    return re.sub(r"@font-face \{.*?\}|<!--.*?-->", "", svg, flags=re.DOTALL)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        OUTPUT_FILE.write_text(
            asyncio.run(take_screenshot(Home(Path(directory)))), encoding="utf-8"
        )
