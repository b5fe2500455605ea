"""Tuning of Python's garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def pause_gc() -> Iterator[None]:
    """Disable garbage collection in the block.

    Use it for work that allocates many objects and no cycles, where each collection would traverse
    the growing heap again.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def raise_gc_threshold() -> None:
    """Raise the generation 2 threshold, since a full collection delays the handling of a key."""
    young, middle, _ = gc.get_threshold()
    gc.set_threshold(young, middle, 50)


@contextmanager
def pause_and_freeze_gc() -> Iterator[None]:
    """Disable garbage collection in the block, then `gc.freeze()` all live objects.

    Use it around imports: a full collection of their objects takes about 0.1 s.
    """
    with pause_gc():
        yield
        gc.freeze()
