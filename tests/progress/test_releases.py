"""A home written by each release opens with no data loss."""

import json
import shutil

import pytest

from tests.support import ROOT, export_events, parse_events

# Each home holds a simulated learner's answers, and was listed and exported at this time.
RELEASE_TIMES = {"0.1.0": "2026-11-12T18:00:00Z", "0.2.0": "2026-12-28T18:00:00Z"}


@pytest.mark.slow
@pytest.mark.parametrize("load_method", ["opened", "merged", "restored"])
@pytest.mark.parametrize("release", RELEASE_TIMES)
def test_a_released_home_keeps_its_schedule_and_its_events(
    release, load_method, home, drill, monkeypatch
):
    directory = ROOT / "tests" / "data" / "releases" / release
    monkeypatch.setenv("DRILL_NOW", RELEASE_TIMES[release])
    if load_method == "opened":
        shutil.copytree(directory, home.directory)
    elif load_method == "merged":
        assert drill("merge", directory / "export.jsonl").status == 0
    else:
        assert drill("restore", shutil.copy(directory / "progress.db", "old.db")).status == 0
    drill("add", "foundations")

    def extract_schedule(rows):
        return {
            row["id"]: (row["due"], row["reviews"], row["suspended"])
            for row in rows
            if row["reviews"]
        }

    expected = extract_schedule(
        map(json.loads, (directory / "list.jsonl").read_text().splitlines())
    )
    assert len(expected) > 40
    assert extract_schedule(drill("list", "--json").rows) == expected
    assert export_events(drill) == parse_events((directory / "export.jsonl").read_text())
