"""The learner model of an event log, which is kept equal to the result of replaying the whole log.

The model is stored at checkpoints. Reading it replays only the events after the last checkpoint
that no undo, overrule or merged event precedes, so recording an answer writes nothing here.
"""

import json
from collections.abc import Collection
from dataclasses import fields
from datetime import timedelta
from operator import attrgetter
from typing import NamedTuple

from drill.core.error_log import suppress_and_log
from drill.mastery.answers import create_observation
from drill.mastery.calibration import Calibration
from drill.mastery.model import Effect, LearnerModel
from drill.progress import history
from drill.progress.events import EVENT_VERSION, Event, EventKind, format_timestamp
from drill.progress.log import EventLog
from drill.progress.parsing import parse_json
from drill.progress.replay import MAX_DAYS_AHEAD, Corrections
from drill.progress.storage import StorageError

# The number of events between checkpoints. A long replay spaces them further apart in the past.
CHECKPOINT_INTERVAL = 50
_SPACING_FACTOR = 8
_EFFECT_FIELDS = [field.name for field in fields(Effect)]
_effect_to_row = attrgetter(*_EFFECT_FIELDS)
_SAVE_EFFECT_SQL = f"replace into model_effects values (?, ?{', ?' * len(_EFFECT_FIELDS)})"
_LOAD_EFFECTS_SQL = (
    f"select value, max(checkpoint), {', '.join(_EFFECT_FIELDS)} from json_each(?) as keys"
    " cross join model_effects on name = value and checkpoint <= ? group by keys.key"
)
_SORT_KEY_SQL = "printf('%s %s %020d %s', time, device, sequence, id)"
_INPUT_SQL = f"+kind in ('review', 'rename') and version = {EVENT_VERSION}"


class Checkpoint(NamedTuple):
    """The model after `event_count` events, the last of which has `sort_key`.

    It was computed when `last_row_number` was the log's last row, and no later event was then
    stored before `next_row_number`. `calibration` is JSON.
    """

    event_count: int = 0
    sort_key: str = ""
    last_row_number: int = 0
    next_row_number: int = 0
    calibration: str = "[]"


class ModelTracker:
    """The learner model of `log`, and the calibration of its predictions so far."""

    def __init__(self, log: EventLog) -> None:
        self._log = log
        self._db = log.db
        self._model: LearnerModel | None = None
        # The number and id of the last row read, which detect a replaced or rolled-back log.
        self._last_row: tuple[int, str] | None = None

    def get_model(self) -> LearnerModel:
        """Return the model, after applying the events that it has not seen."""
        if self._model is None or not self._apply_new_rows():
            self._replay_from_checkpoint()
        assert self._model is not None
        return self._model

    def get_calibration(self) -> Calibration:
        """Return the predicted and observed results of all answers."""
        self.get_model()
        return self._calibration

    def save(self) -> None:
        """Store a checkpoint if `CHECKPOINT_INTERVAL` events have been logged since the last."""
        stored_row_number = self._db.fetch_value(
            "select last_row_number from model_checkpoints order by event_count desc limit 1"
        )
        if self._db.last_row_number - (stored_row_number or 0) >= CHECKPOINT_INTERVAL:
            self._replay_from_checkpoint()

    def _compute_time_limit(self) -> str:
        """Return the time after which events come from a wrong clock, and are deferred."""
        return format_timestamp(self._log.clock() + timedelta(MAX_DAYS_AHEAD))

    def _apply_new_rows(self) -> bool:
        """Apply the few rows stored since the last call, or return False if that needs a replay."""
        if self._last_row is None:
            return False
        row_number, event_id = self._last_row
        query = f"select number, {history.EVENT_COLUMNS} from events where number >= ? limit ?"
        rows = list(self._db.iter_rows(query, [row_number, CHECKPOINT_INTERVAL]))
        if not 0 < len(rows) < CHECKPOINT_INTERVAL or rows[0][4] != event_id:
            return False
        limit = self._compute_time_limit()
        for row_number, *row in rows[1:]:
            event = history.decode_event(row, self._db.file, json.loads)
            if event.kind in (*Corrections.KINDS, EventKind.RENAME):
                return False
            if event.is_kind(EventKind.REVIEW):
                if not self._sort_key < event.sort_key < limit:
                    return False
                self._apply_event(event)
            self._last_row = row_number, event.id
        return self._sort_key < limit <= self._deferred_key

    def _apply_event(self, event: Event) -> None:
        assert self._model is not None
        self._sort_key = event.sort_key
        if event.kind == EventKind.RENAME:
            self._model.rename_question(str(event.question), event.body["to"])
        elif not self._corrections.is_voided(event):
            observation = create_observation(event, self._corrections)
            probability = self._model.update(observation)
            self._calibration.add(probability, is_correct=observation.grade != "miss")

    def _find_checkpoint(self, limit: str) -> Checkpoint:
        """Return the last checkpoint before `limit` that the rows stored since leave valid."""
        query = (
            "select * from model_checkpoints where sort_key < ? order by event_count desc limit 1"
        )
        latest_rows = list(self._db.iter_rows(query, ["~"]))
        if not latest_rows:
            return Checkpoint()
        first_changed_key = self._db.fetch_value(
            f"select min({_SORT_KEY_SQL}) from events where number > ?1 and {_INPUT_SQL} or id in"
            " (select json_extract(body, '$.target') from events"
            " where number > ?1 and +kind in ('undo', 'overrule'))",
            [Checkpoint(*latest_rows[0]).last_row_number],
        )
        rows = list(self._db.iter_rows(query, [min(first_changed_key or limit, limit)]))
        return Checkpoint(*rows[0]) if rows else Checkpoint()

    def _replay_from_checkpoint(self) -> None:
        """Rebuild the model from a checkpoint, and store new checkpoints if the replay is long."""
        is_in_transaction = self._db.connection.in_transaction
        if is_in_transaction:
            checkpoints = self._replay_events()
        else:
            with self._db.begin_read():
                checkpoints = self._replay_events()
        if checkpoints and not is_in_transaction:
            # The checkpoints only save time, so a full disk does not stop a report.
            with suppress_and_log(StorageError):
                self._save_checkpoints(checkpoints)
        assert self._model is not None
        for old_id, new_id in self._log.unsaved_renames.items():
            self._model.rename_question(old_id, new_id)

    def _replay_events(self) -> list[tuple[Checkpoint, list[tuple[object, ...]]]]:
        """Replay the events after the last valid checkpoint. Return new ones with their effects."""
        db = self._db
        self._last_row = None
        limit = self._compute_time_limit()
        base = self._find_checkpoint(limit)
        self._base = base
        model = LearnerModel(load_effects=self._load_effects)
        self._model = model
        self._calibration = Calibration(json.loads(base.calibration))
        self._corrections = history.load_corrections(db)
        self._sort_key = base.sort_key
        condition = f"where number >= ? and {_INPUT_SQL} and {_SORT_KEY_SQL} > ?"
        parameters = [base.next_row_number, base.sort_key]
        query = f"select number, time from events {condition} order by time, device, sequence, id"
        row_numbers: list[int] = []
        deferred_row_numbers = []
        self._deferred_key = "~"
        for row_number, time in db.iter_rows(query, parameters):
            if time < limit:
                row_numbers.append(row_number)
            else:
                deferred_row_numbers.append(row_number)
                self._deferred_key = min(self._deferred_key, time)
        last_row_number = db.last_row_number
        # Importing the faster parser takes as long as parsing a few thousand reviews.
        parse_review = parse_json if len(row_numbers) > 5000 else json.loads
        checkpoints = []
        start = 0
        for end in _list_segment_ends(len(row_numbers)):
            condition = (
                "join (select value as listed from json_each(?) limit -1) on number = listed"
            )
            for row in history.select_rows(db, condition, [json.dumps(row_numbers[start:end])]):
                self._apply_event(history.decode_event(row, db.file, parse_review))
            start = end
            if len(row_numbers) >= CHECKPOINT_INTERVAL:
                checkpoint = Checkpoint(
                    base.event_count + end,
                    self._sort_key,
                    last_row_number,
                    min([*row_numbers[end:], *deferred_row_numbers, last_row_number + 1]),
                    json.dumps(self._calibration.bins),
                )
                effect_rows: list[tuple[object, ...]] = [
                    (key, checkpoint.event_count, *_effect_to_row(model.effects[key] or _REMOVED))
                    for key in sorted(model.changed_keys)
                ]
                model.changed_keys.clear()
                checkpoints.append((checkpoint, effect_rows))
        query = "select id from events where number = ?"
        if last_row_number:
            self._last_row = last_row_number, db.fetch_value(query, [last_row_number])
        return checkpoints

    def _load_effects(self, keys: Collection[str]) -> dict[str, Effect]:
        if not self._base.event_count:
            return {}
        rows = self._db.iter_rows(
            _LOAD_EFFECTS_SQL, [json.dumps(list(keys)), self._base.event_count]
        )
        return {row[0]: Effect(*row[2:]) for row in rows if row[3]}

    def _save_checkpoints(
        self, checkpoints: list[tuple[Checkpoint, list[tuple[object, ...]]]]
    ) -> None:
        """Replace the checkpoints after the base one, unless the log has changed meanwhile."""
        db = self._db
        db.check_before_writing()
        with db.begin_migration():
            if db.last_row_number != checkpoints[0][0].last_row_number:
                return
            parameters = [self._base.event_count]
            execute = db.connection.execute
            if execute("delete from model_checkpoints where event_count > ?", parameters).rowcount:
                execute("delete from model_effects where checkpoint > ?", parameters)
            for checkpoint, effect_rows in checkpoints:
                execute("insert into model_checkpoints values (?, ?, ?, ?, ?)", checkpoint)
                db.connection.executemany(_SAVE_EFFECT_SQL, effect_rows)
        db.checkpoint()


# The stored effect of a question that has been renamed away. No other has a variance of 0.
_REMOVED = Effect(0, 0)


def _list_segment_ends(event_count: int) -> list[int]:
    """Split `event_count` events into segments that shorten towards the end, and list their
    ends.
    """
    ends = [event_count]
    distance = CHECKPOINT_INTERVAL
    while distance < event_count:
        ends.append(event_count - distance)
        distance *= _SPACING_FACTOR
    return ends[::-1]
