"""The database schema. Never edit a released migration: append a new one."""

import sqlite3

from sqlite_utils import Database, Migrations

migrations = Migrations("drill")


@migrations()
def event_log(db: Database) -> None:
    """Create the events and metadata tables, and the cache tables."""
    events = {
        **{"number": int, "time": str, "device": str, "sequence": int, "id": str, "version": int},
        **{"kind": str, "day": str, "question": str, "body": str, "extra": str},
    }
    db.table("events").create(events, pk="number", not_null=events.keys() - {"question", "extra"})
    db.table("events").create_index(["id"], unique=True)
    db.table("events").create_index(["question"])
    db.table("facts").create({"name": str, "value": str}, pk="name")
    for statement in (
        "create index renames on events (json_extract(body, '$.to')) where kind = 'rename'",
        "create index rare_events on events (kind) where kind != 'review'",
        # The last two tables cache the result of replaying the events.
        """create table standings (
            question text primary key, due integer, gap integer, last integer, stability real,
            difficulty real, reviews integer, misses integer, weakness real, suspended integer,
            held integer, seen integer, latest text) without rowid""",
        "create index by_due on standings (due, suspended, last, stability)",
        "create index held on standings (held) where held is not null",
        """create table tallies (
            day integer, name text, key text, amount integer,
            primary key (day, name, key)) without rowid""",
    ):
        db.execute(statement)
    db.execute("insert into facts values ('device', lower(hex(randomblob(6))))")


@migrations()
def sync_state(db: Database) -> None:
    """Create the tables of the sync files that were read or written, and of their events."""
    for statement in (
        "create table sync_files (number integer primary key, name text unique, size integer)",
        "create table sync_events (event integer primary key, file integer not null)",
    ):
        db.execute(statement)


@migrations()
def mastery(db: Database) -> None:
    """Add the columns that predict mastery, and clear the cache so that it is rebuilt."""
    for statement in (
        "alter table standings add column strength real",
        "alter table standings add column missed integer",
        "create index by_name on tallies (name, day)",
        "delete from standings",
        "delete from tallies",
        "insert into facts select 'cache is empty', 'yes' from events limit 1",
    ):
        db.execute(statement)


@migrations()
def learner_model(db: Database) -> None:
    """Create the tables of the learner model's checkpoints, and drop the cache that it replaces."""
    for statement in (
        """create table model_checkpoints (
            event_count integer primary key, sort_key text, last_row_number integer,
            next_row_number integer, calibration text)""",
        """create table model_effects (
            name text, checkpoint integer, mean real, variance real, answer_count integer,
            strength real, correct_day_count integer, last_correct_day integer, memory_time real,
            last_time real, primary key (name, checkpoint)) without rowid""",
        "alter table standings drop column strength",
        "delete from tallies where name in ('checked', 'placed')",
    ):
        db.execute(statement)


def apply_migrations(connection: sqlite3.Connection) -> None:
    """Apply the pending migrations to `connection`."""
    migrations.apply(Database(connection, execute_plugins=False))
