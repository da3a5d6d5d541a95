"""Spreading work over processes, with results in order and a bounded amount under way."""

import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Self, TypeVar

from biopassage.errors import BiopassageError

if TYPE_CHECKING:
    from concurrent.futures import Future

_Task = TypeVar("_Task")
_Result = TypeVar("_Result")
_MOST = 8  # beyond this, the one process that takes the results is the limit


def usual_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(cores or 1, _MOST)


class Workers:
    """With a count of one, the work is done in this process. Enter it before opening locks or starting threads."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._pool = None
        if count > 1:
            import multiprocessing
            from concurrent.futures import ProcessPoolExecutor

            # Forking starts at once, and asks no `__main__` guard of a user's script.
            context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
            self._pool = ProcessPoolExecutor(count, context, initializer=_follow_parent)

    def __enter__(self) -> Self:
        if self._pool:
            self._pool.submit(int).result()  # the first task starts the processes
        return self

    def __exit__(self, *_: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def map(self, work: Callable[[_Task], _Result], tasks: Iterable[_Task]) -> Iterator[_Result]:
        if self._pool is None:
            yield from map(work, tasks)
            return
        from concurrent.futures import BrokenExecutor

        under_way: deque[Future[_Result]] = deque()
        try:
            for task in tasks:
                under_way.append(self._pool.submit(work, task))
                if len(under_way) > 3 * self._count:
                    yield under_way.popleft().result()
            while under_way:
                yield under_way.popleft().result()
        except BrokenExecutor as error:
            raise BiopassageError("a worker process died, perhaps for lack of memory; try --workers 1") from error


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end if it is killed."""
    import multiprocessing

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
