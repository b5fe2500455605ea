"""Homes, exports and Anki collections of any size, made from the course's own questions."""

import json
import re
import time
from datetime import UTC, datetime, timedelta
from functools import cache
from random import Random

from benchmarks.timing import measure_command
from drill.document.figures import serialize_document
from drill.library.library import Library
from drill.library.selection import list_main_course_files
from drill.progress.events import format_timestamp
from drill.progress.review import Review
from drill.questions.scratchpad import Scratchpad
from drill.study.presentation import Presentation

INTERVAL_DAYS = (1, 3, 7, 15, 30, 1, 3, 7, 20, 45, 90, 180)
# Questions besides the course, and reviews.
SIZES = {"small": (0, 2_000), "tenth": (10_000, 100_000), "large": (100_000, 1_000_000)}
rng = Random()


@cache
def load_course():
    return Library(list_main_course_files())


@cache
def _read_course_entries():
    """Return each question's YAML, without its id and its lesson."""
    texts = (
        bank.file.read_text("utf-8") for bank in load_course().banks.values() if not bank.tables
    )
    entries = [
        entry
        for text in texts
        for entry in re.split(r"(?m)^  - id: .*\n", text.partition("\nquestions:\n")[2])[1:]
    ]
    return [re.sub(r"(?m)^    lesson: .*\n", "", entry) for entry in entries]


def write_bank(file, count):
    entries = (f"  - id: q{n}\n{rng.choice(_read_course_entries())}" for n in range(count))
    file.write_text(
        f"bank: {file.stem}\ntitle: Bank {file.stem}\nquestions:\n{''.join(entries)}", "utf-8"
    )
    return [f"{file.stem}/q{n}" for n in range(count)]


@cache
def _create_review_bodies():
    """Return a real review of each course question, as JSON that lacks only its grade."""
    bodies = []
    for name in load_course().types:
        presentation = Presentation(
            load_course().build_variant(name, rng.randrange(1000)), Scratchpad({}, 0)
        )
        presentation.give_up()
        variant = presentation.variant
        body = Review(
            session="s",
            mode="study",
            attempt=1,
            retry_of=None,
            seconds=40,
            reading_seconds=9,
            seed=variant.seed,
            revision=variant.revision,
            type=variant.question.type,
            tags=variant.question.tags,
            hint_count=0,
            grade="miss",
            prompt=serialize_document(variant.prompt),
            parts=presentation.create_part_records(),
        ).to_json()
        del body["grade"]
        bodies.append(json.dumps(body, separators=(",", ":"))[1:])
    return bodies


def write_export(file, questions, reviews, learner="me"):
    """Write reviews in order of time, at growing intervals and up to two days late, with 85%
    right.
    """
    today = datetime.now(UTC).replace(hour=12)
    reviews_per_question = -(-reviews // len(questions))
    dated = []
    for question in questions:
        days_ago = rng.randint(1, 200 if reviews_per_question > 4 else 5)
        for interval in reversed((INTERVAL_DAYS * reviews_per_question)[:reviews_per_question]):
            dated.append((-days_ago, question))
            days_ago += interval + rng.randint(0, 2)
    with file.open("w") as stream:
        print(
            json.dumps(
                {"kind": "drill export", "format": 1, "learner": learner, "events": reviews}
            ),
            file=stream,
        )
        for sequence, (days, question) in enumerate(sorted(dated[:reviews])):
            moment = today + timedelta(days)
            envelope = {
                "version": 1,
                "id": f"{int(moment.timestamp()):09x}{rng.getrandbits(80):020x}",
                "kind": "review",
                "time": format_timestamp(moment),
            }
            envelope |= {
                "device": learner,
                "sequence": sequence,
                "day": str(moment.date()),
                "question": question,
            }
            grade = "pass" if rng.random() < 0.85 else "miss"
            print(
                f'{json.dumps(envelope)[:-1]},"body":{{"grade":"{grade}",{rng.choice(_create_review_bodies())}}}',
                file=stream,
            )


def write_anki(file, cards, reviews):
    from anki.collection import AddNoteRequest, Collection

    collection = Collection(str(file))
    basic = collection.models.by_name("Basic")
    requests = []
    for number in range(cards):
        note = collection.new_note(basic)
        note.fields[:] = [f"{number} {rng.choice(_read_course_entries())[:300]}", "back"]
        requests.append(AddNoteRequest(note, 1))
    collection.add_notes(requests)
    options = collection.decks.get_config(1)
    options["rev"]["perDay"] = 9999
    options["new"]["perDay"] = 9999
    collection.decks.update_config(options)
    db = collection.db
    now = int(time.time() * 1000)
    db.execute(
        "update cards set type = 2, queue = 2, ivl = 30, factor = 2500,"
        " due = abs(random() % 200) - 60"
    )
    ids = db.list("select id from cards")
    step = 600 * 86_400_000 // reviews
    log = (
        (now - n * step, rng.choice(ids), rng.choice([1, 3, 3, 3, 3]))
        for n in range(1, reviews + 1)
    )
    db.executemany("insert into revlog values (?, ?, 0, ?, 30, 10, 2500, 9000, 1)", log)
    collection.close()


def prepare_inputs(directory):
    """Create a home and an Anki collection of each size, and a class's exports, unless they
    exist.
    """
    directory.mkdir(exist_ok=True)
    for size, (questions, reviews) in SIZES.items():
        if (directory / size).exists():
            continue
        ids = list(load_course().types)[:200]
        if questions:
            (banks := directory / f"{size}-banks").mkdir()
            files = [banks / f"b{n:03}.yaml" for n in range(questions // 1000)]
            ids = [question for file in files for question in write_bank(file, 1000)][
                : questions * 5 // 6
            ]
            print(f"{size}: add, s and MB:", measure_command(directory / size, "add", banks))
        write_export(export := directory / f"{size}.jsonl", ids, reviews)
        print(f"{size}: merge, s and MB:", measure_command(directory / size, "merge", export))
        export.unlink()
        write_anki(directory / f"{size}.anki2", questions or len(load_course().types), reviews)
    if not (directory / "class").exists():
        (directory / "class").mkdir()
        for n in range(300):
            write_export(
                directory / "class" / f"{n}.jsonl", list(load_course().types), 3000, f"learner {n}"
            )
