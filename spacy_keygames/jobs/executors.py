"""Runs a function over a stream of tasks, in order: here, in local processes, or on Dask."""

import concurrent.futures
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import Any, TypeVar

from spacy_keygames.util.extras import import_extra

Task = TypeVar("Task")
Result = TypeVar("Result")
# Tasks in flight for each worker: enough that one slow task does not leave the others idle.
_AHEAD = 4
_POOL_RESTARTS = 3
# Python refuses a larger pool there.
_MOST_WORKERS_ON_WINDOWS = 61


def run_tasks(
    work: Callable[[Task], Result], tasks: Iterable[Task], workers: int, scheduler: str | None
) -> Iterator[Result]:
    if scheduler is None and workers == 1:
        yield from map(work, tasks)
        return
    with ExitStack() as stack:
        if scheduler is None:
            yield from _in_order(work, iter(tasks), lambda: _local_pool(workers, stack), workers)
            return
        distributed = import_extra("distributed", "dask")
        client = stack.enter_context(distributed.Client(scheduler, timeout=15))
        client.wait_for_workers(1, timeout=120)
        workers = sum(client.nthreads().values())
        yield from _in_order(work, iter(tasks), lambda: client.get_executor(pure=False), workers)


def _in_order(
    work: Callable[[Task], Result],
    tasks: Iterator[Task],
    start: Callable[[], Executor],
    workers: int,
) -> Iterator[Result]:
    """Holds a bounded number of tasks. If a local worker dies, they go to a new pool."""
    waiting: deque[Task] = deque()
    for restarts_left in reversed(range(_POOL_RESTARTS + 1)):
        executor = start()
        futures: deque[Future[Result]] = deque()
        try:
            while True:
                waiting.extend(islice(tasks, _AHEAD * workers - len(waiting)))
                new = list(islice(waiting, len(futures), None))
                with _interrupts_held():
                    futures.extend([executor.submit(work, task) for task in new])
                if not futures:
                    return
                result = futures.popleft().result()
                waiting.popleft()
                yield result
        except BrokenExecutor as error:
            if not restarts_left:
                raise RuntimeError("Worker processes keep dying. Is memory short?") from error


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Puts Ctrl-C off. A worker that starts meanwhile inherits that, and so prints no traceback."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    held = []
    # Another thread may take the signal, and Python would still raise it in this one.
    handler = signal.signal(signal.SIGINT, lambda *_: held.append(True))
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        signal.signal(signal.SIGINT, handler)
    if held:
        signal.raise_signal(signal.SIGINT)


def _local_pool(workers: int, stack: ExitStack) -> Executor:
    # Each worker has a core to itself, so more threads would only fight over it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sys.platform == "win32":
        workers = min(workers, _MOST_WORKERS_ON_WINDOWS)
    # Named here, the pool's module is loaded only by a run that has workers.
    pool = concurrent.futures.ProcessPoolExecutor(
        workers, multiprocessing.get_context("spawn"), _serve_parent
    )
    stack.callback(pool.shutdown, cancel_futures=True)
    return pool


def _serve_parent() -> None:
    """Leaves Ctrl-C to the parent, and ends the worker if the parent is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent: Any = multiprocessing.parent_process()

    def follow() -> None:
        parent.join()
        os._exit(1)

    threading.Thread(target=follow, daemon=True).start()
