import json
import os
import sys
import time
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from drill.cli import main
from drill.core.paths import Home
from tests.study.course import CliLearner
from tests.support import EXAMPLE, FakeClock, open_workspace

_NO_DEADLINE = {"deadline": None, "suppress_health_check": list(HealthCheck), "database": None}
settings.register_profile("quick", derandomize=True, max_examples=100, **_NO_DEADLINE)
settings.register_profile("long", max_examples=20_000, **_NO_DEADLINE)
settings.load_profile("quick")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A deadline with no course file is in the machine's time zone.
os.environ["TZ"] = "UTC"
if hasattr(time, "tzset"):
    time.tzset()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Isolate each test from the real home and the real date."""
    monkeypatch.setenv("DRILL_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("DRILL_NOW", "2027-03-01T09:00")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)
    return Home(tmp_path / "home")


@pytest.fixture
def calendar():
    return FakeClock()


@pytest.fixture
def workspace(home, calendar):
    opened = open_workspace(home, calendar, EXAMPLE)
    yield opened
    opened.close()


@pytest.fixture
def drill(capsys, monkeypatch, tmp_path):
    """Run a command in this process, as `drill ARGUMENTS` would."""

    def run(*arguments, typed=""):
        (tmp_path / "stdin").write_text(typed, encoding="utf-8")
        with (tmp_path / "stdin").open(encoding="utf-8") as stdin, monkeypatch.context() as patch:
            patch.setattr(sys, "argv", ["drill", *map(str, arguments)])
            patch.setattr(sys, "stdin", stdin)
            with pytest.raises(SystemExit) as exit_info:
                main()
        out, err = capsys.readouterr()
        rows = [json.loads(line) for line in out.splitlines()] if "--json" in arguments else []
        return SimpleNamespace(status=exit_info.value.code or 0, out=out, err=err, rows=rows)

    return run


@pytest.fixture
def learner(drill, monkeypatch):
    return CliLearner(drill, monkeypatch)
