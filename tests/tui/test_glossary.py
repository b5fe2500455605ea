from drill.tui.app import DrillApp
from drill.tui.screens.glossary import GlossaryScreen
from tests.support import GLOSSARY, open_workspace
from tests.tui.driver import run_app


async def test_the_glossary_starts_with_the_prompts_terms_and_searches(home, calendar):
    workspace = open_workspace(home, calendar, GLOSSARY)
    async with run_app(DrillApp(workspace)) as driver:
        driver.app.open_screen(GlossaryScreen("What is the p-value?"))
        await driver.wait_for_text("used here", "at least this extreme", "8 terms")
        await driver.press_without_waiting(*"error", "down")
        await driver.wait_for_text("2 terms", "The SD of an estimate")
        await driver.press("enter", "q")
        await driver.wait_for_text("Glossary")
        await driver.press(*"zzz")
        await driver.wait_for_text("No term matches.")
        await driver.press("escape")
        assert not isinstance(driver.app.screen, GlossaryScreen)
    workspace.close()
