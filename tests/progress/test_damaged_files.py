"""Whatever an export or a sync file contains, drill adds all of its events or none."""

import json
import shutil
from contextlib import closing
from copy import deepcopy
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from drill.core.errors import DrillError
from drill.core.paths import Home
from drill.core.settings import Settings, read_settings, update_settings
from drill.progress.exports import MAX_LINE_BYTES, ExportHeader, iter_export_lines, open_export
from drill.progress.log import EventLog
from drill.progress.parsing import MAX_JSON_DEPTH, parse_json
from drill.progress.sync import MAX_FILE_BYTES, SyncDirectory, Synchronizer
from tests.support import CHOICE, EXAMPLE, ROOT, FakeClock, export_events, parse_events

BANK_OPTION = ("--bank", EXAMPLE)
RELEASE_EVENTS = parse_events((ROOT / "tests/data/releases/0.1.0/export.jsonl").read_text())
REVIEW_BODIES = {
    event["body"]["type"]: event["body"] for event in RELEASE_EVENTS if event["kind"] == "review"
}
FIRST_MISS = {"grade": "miss", "mode": "study", "attempt": 1, "lesson": "example/l"}
TASK = {"question": CHOICE, "seed": 1, "points": 1, "item": 0}
BODIES = [
    ("assignment", None, {"assignment": "week", "sources": ["example"], "tasks": [TASK]}),
    ("ladder", None, {"gaps": [2, 5]}),
    ("review", "example/old", REVIEW_BODIES["numeric"] | FIRST_MISS),
    *(("review", CHOICE, body) for body in REVIEW_BODIES.values()),
    ("undo", CHOICE, {"target": "e4"}),
    ("overrule", CHOICE, {"target": "e3"}),
    ("rename", "example/old", {"to": CHOICE}),
    ("flag", CHOICE, {"note": "Typo", "seed": 1, "revision": "r"}),
    ("suspend", CHOICE, {"suspended": False}),
    ("known_question", CHOICE, {}),
    ("lesson", None, {"lesson": "example/l"}),
    ("known_lesson", None, {"lesson": "example", "known": True, "by": "learner", "chance": 0.9}),
    ("goal", None, {"topics": ["example"], "by": "2027-04-01", "minutes": 20}),
    ("card", None, {"card": "0123abcd", "front": "SD?", "back": "Spread", "deleted": False}),
    ("dream", None, {"of": [10**30, 1e-7]}),
]
EVENTS = [
    {
        "version": 1,
        "id": f"e{index}",
        "kind": kind,
        "time": f"2027-02-{index + 1:02}T09:00:00.000000Z",
    }
    | {
        "device": "d",
        "sequence": index,
        "day": f"2027-02-{index + 1:02}",
        "question": question,
        "body": body,
    }
    for index, (kind, question, body) in enumerate(BODIES)
]
HEADER = json.loads(ExportHeader("Ana", len(EVENTS), ["id"], sync_group="c").json_line)


def encode_jsonl(*records):
    return "".join(f"{json.dumps(record, separators=(',', ':'))}\n" for record in records).encode()


VALID_EXPORT = encode_jsonl(HEADER, *EVENTS)
INVALID_BYTES = st.binary(max_size=4) | st.sampled_from(
    [b"\n", b"\r", b'"', b"\\ud800", b"\xef\xbb\xbf", b"e999", b"NaN", b"[", b"}", b"\xc3\xa9"]
)


@st.composite
def draw_corrupt_export(draw):
    data = VALID_EXPORT
    for _ in range(draw(st.integers(1, 3))):
        offset = draw(st.integers(0, len(data)))
        lines = data.splitlines(keepends=True) or [b""]
        match draw(st.sampled_from(["cut", "junk", "reordered", "repeated", "line lost"])):
            case "cut":
                data = data[:offset]
            case "junk":
                data = (
                    data[:offset] + draw(INVALID_BYTES) + data[offset + draw(st.integers(0, 4)) :]
                )
            case "reordered":
                data = b"".join([lines[0], *draw(st.permutations(lines[1:]))])
            case "repeated":
                data += draw(st.sampled_from(lines))
            case "line lost":
                data = data.replace(draw(st.sampled_from(lines)), b"", 1)
    return data


def iter_paths(value):
    """Yield the path of keys and indices to each value nested in `value`."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (key,)
            yield from ((key, *rest) for rest in iter_paths(value[key]))


EDGE_CASE_VALUES = [
    *(None, True, 0, -1, 1.5, 1e308, 2**63, 10**400, [], [[]], [None], [1], ["a"], {}, {"a": 1}),
    *("", "x", "é", "\udce9", "\x00", "\x1b[2J", "e4", CHOICE, "miss", "open", "choice", "review"),
    *("0001-01-01", "3000-12-31", "2027-W01-1", "0001-01-01T00Z", "9999-12-31T23:59:59.999999Z"),
]
MUTATIONS = st.tuples(
    st.sampled_from(list(iter_paths([HEADER, *EVENTS]))), st.sampled_from(EDGE_CASE_VALUES)
)


def mutate_export(path, value):
    records = deepcopy([HEADER, *EVENTS])
    reduce(getitem, path[:-1], records)[path[-1]] = value
    return encode_jsonl(*records)


def find_record_index(kind):
    return 1 + [event["kind"] for event in EVENTS].index(kind)


def open_empty_log(name):
    shutil.rmtree(name, ignore_errors=True)
    log = EventLog(Home(Path(name).absolute()), FakeClock(), 4)
    log.db.fetch_value("pragma synchronous = off")
    return closing(log)


def read_events_by_id(log):
    return {event["id"]: event for event in parse_events("".join(iter_export_lines(log.db, "Ana")))}


@pytest.mark.slow
@given(draw_corrupt_export() | MUTATIONS.map(lambda change: mutate_export(*change)))
@example(VALID_EXPORT + b'{"version":1,"id":"half of one mo')
def test_a_merge_adds_every_event_as_it_was_written_or_none(data):
    Path("in.jsonl").write_bytes(data)
    with open_empty_log("merged") as log:
        try:
            log.merge_rows(open_export(Path("in.jsonl")).rows)
        except DrillError:
            assert read_events_by_id(log) == {}
            return
        _, *source_events = (
            json.loads(line) for line in data.splitlines() if line.decode().strip()
        )
        assert read_events_by_id(log) == {event["id"]: event for event in reversed(source_events)}


@pytest.mark.slow
@given(st.lists(draw_corrupt_export(), min_size=1, max_size=3))
def test_damaged_copies_in_the_sync_directory_do_not_block_sync(copies):
    shutil.rmtree("cloud", ignore_errors=True)
    directory = SyncDirectory(Path("cloud"))
    directory.create()
    files = {
        directory.path / f"a (conflict {index}).jsonl": data for index, data in enumerate(copies)
    }
    files[directory.path / "a.jsonl"] = VALID_EXPORT
    with open_empty_log("synced") as log:
        for file, data in files.items():
            file.write_bytes(data)
            sync = Synchronizer(log, directory, Settings(learner="Ana"))
            sync.receive_events()
            sync.send_events()
            assert sync.result.sent_count == 0
        assert read_events_by_id(log).keys() >= {event["id"] for event in EVENTS}
    assert {file: file.read_bytes() for file in directory.path.iterdir()} == files


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 5)
@given(MUTATIONS)
@example(((0, "learner"), "\udce9"))
@example(((find_record_index("review"), "body", "lesson"), "\udce9"))
@example(((find_record_index("goal"), "time"), "9999-12-31T23:59:59.999999Z"))
def test_no_event_that_a_merge_accepts_breaks_a_command(drill, home, change):
    for name in ("progress.db", "settings.toml"):
        (home.directory / name).unlink(missing_ok=True)
    shutil.rmtree(home.backups, ignore_errors=True)
    Path("in.jsonl").write_bytes(mutate_export(*change))
    merge_result = drill("merge", "in.jsonl", *BANK_OPTION)
    assert drill("class", "in.jsonl", "--json").status == merge_result.status
    if merge_result.status:
        assert merge_result.err.startswith("in.jsonl")
        return
    for command in ("due", "mastery", "goal --clear", "export", "export --format html"):
        result = drill(*command.split(), *BANK_OPTION)
        assert result.status == 0, result.err
    assert drill("grade", CHOICE, "--seed", 1, "--record", *BANK_OPTION, "--", "a").status == 0


JSON_VALUES = st.recursive(
    st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)


@pytest.mark.slow
@given(JSON_VALUES)
@example([2**64, -(2**63) - 1, 10**400, -0.0, 5e-324, "\ud800"])
def test_parse_json_matches_the_standard_library(value):
    text = json.dumps(value)
    assert repr(parse_json(text)) == repr(json.loads(text))


def replace_hints(text):
    return VALID_EXPORT.replace(b'"hints":0', b'"hints":' + text, 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("create_hints", "cause"),
    [
        (lambda: b"1e999", "a number is out of range"),
        (lambda: b"NaN", "this line is not a drill event"),
        (lambda: b"9" * 5000, "this line is not a drill event"),
        (lambda: b"[" * MAX_JSON_DEPTH + b"]" * MAX_JSON_DEPTH, "this line is not a drill event"),
        (lambda: b"[" * 10**5 + b"]" * 10**5, "this line is not a drill event"),
        (lambda: b" " * MAX_LINE_BYTES + b"0", "a line is over 16 MB"),
    ],
)
def test_a_line_past_a_limit_is_refused(drill, create_hints, cause):
    Path("in.jsonl").write_bytes(replace_hints(create_hints()))
    result = drill("merge", "in.jsonl", *BANK_OPTION)
    assert (result.status, f"in.jsonl:4: {cause}" in result.err) == (1, True)
    assert export_events(drill) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "hints", [b"1e+22", b"1" * 400, b'"\\udce9"', b"[[]" + b",[]" * 999 + b"]"]
)
def test_unusual_values_round_trip_byte_for_byte(drill, hints):
    Path("in.jsonl").write_bytes(data := replace_hints(hints))
    drill("merge", "in.jsonl", *BANK_OPTION)
    exported = drill("export", "--format", "jsonl").out
    assert exported.splitlines()[1:] == data.decode().splitlines()[1:]


def test_an_oversize_sync_file_is_named_and_the_others_are_read(drill):
    directory = SyncDirectory(Path("cloud"))
    directory.create()
    (directory.path / "b.jsonl").write_bytes(VALID_EXPORT)
    with (directory.path / "a.jsonl").open("wb") as stream:
        stream.truncate(MAX_FILE_BYTES + 1)
    result = drill("sync", "cloud", *BANK_OPTION)
    assert "a.jsonl is over 256 MB" in result.err
    assert export_events(drill) == EVENTS


def test_a_directory_name_that_is_not_utf8_leaves_the_settings_readable(home):
    home.create()
    update_settings(home.settings, learner="Ana")
    with pytest.raises(DrillError, match="must be UTF-8 text"):
        update_settings(home.settings, sync="caf\udce9")
    assert read_settings(home.settings) == Settings(learner="Ana")
