"""A parallel `map` over worker processes."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

from drill.core.errors import DrillError

# Memory use grows with each process, and the speedup beyond this count is small.
MAX_PROCESS_COUNT = 8


def count_usable_cores() -> int:
    """Return the number of CPUs available to this process, capped at `MAX_PROCESS_COUNT`."""
    return min(os.process_cpu_count() or 1, MAX_PROCESS_COUNT)


def map_in_parallel[Argument, Result](
    function: Callable[[Argument], Result], inputs: Iterable[Argument], process_count: int
) -> Iterator[Result]:
    """Yield the result of `function` for each of `inputs`, in order.

    If `process_count` is less than 2, no worker process is started.
    """
    if process_count < 2:
        yield from map(function, inputs)
        return
    # `fork` could copy a lock held by the progress bar's thread, and deadlock the child.
    pool = ProcessPoolExecutor(
        process_count, multiprocessing.get_context("spawn"), _initialize_worker
    )
    try:
        yield from pool.map(function, inputs)
    except BrokenProcessPool:
        raise DrillError(
            "One of drill's processes was stopped, perhaps for lack of memory. Try again."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _initialize_worker() -> None:
    """Make a worker ignore SIGINT, and exit when its parent process does."""
    # SIGINT reaches every process. Only the parent handles it, by shutting down the pool.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_after_parent, daemon=True).start()


def _exit_after_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
