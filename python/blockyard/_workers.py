"""Runs a function on each block of a queue."""

import multiprocessing
import os
import pickle
import signal
import threading
import traceback
import warnings
from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from contextlib import suppress
from multiprocessing import connection
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple, TypeVar

import numpy  # noqa: F401  (once here, and not again in each forked worker)

from blockyard._block import Block, BlockKey
from blockyard._display import counted
from blockyard._queue import Queue
from blockyard.errors import WorkerError

Result = TypeVar("Result")


class Failure(NamedTuple):
    error: BaseException
    traceback: str


class WorkerTraceback(Exception):
    """Shows, as an exception's cause, where the worker raised it."""


def run(queue: Queue, function: Callable[[Block], Result], workers: int | None, start: str) -> list[Result]:
    if workers is not None and workers < 1:
        raise ValueError(f"workers must be at least 1, not {workers}")
    count = min(workers or len(os.sched_getaffinity(0)), max(queue.total, 1))
    results = in_threads(queue, function, count) if start == "thread" else in_processes(queue, function, count, start)
    return [results[key] for key in sorted(results)]


def in_threads(queue: Queue, function: Callable[[Block], Result], count: int) -> dict[BlockKey, Result]:
    results = {}
    over = threading.Event()

    def work() -> None:
        for block in queue:
            if over.is_set():
                return
            try:
                results[block._key] = function(block)
            except BaseException:
                over.set()
                raise

    with ThreadPoolExecutor(count, thread_name_prefix="blockyard-map") as pool:
        try:
            futures = [pool.submit(work) for _ in range(count)]
            wait(futures, return_when=FIRST_EXCEPTION)
        finally:
            over.set()
    for future in futures:
        future.result()
    return results


def in_processes(queue: Queue, function: Callable[[Block], Result], count: int, start: str) -> dict[BlockKey, Result]:
    context: Any = multiprocessing.get_context(start)
    workers: dict[Connection, BaseProcess] = {}
    results: dict[BlockKey, Result] = {}
    try:
        for _ in range(count):
            reader, writer = context.Pipe(duplex=False)
            with writer:
                process = context.Process(target=work, args=(queue, function, writer))
                process.start()
            workers[reader] = process
        gather(list(workers), results)
    except BaseException:
        for process in workers.values():
            process.kill()
        raise
    finally:
        for reader, process in workers.items():
            process.join()
            reader.close()
    deaths = ", ".join(describe_end(process.exitcode) for process in workers.values() if process.exitcode)
    if undone := [key for key in queue._view.keys((None, None, None)) if key not in results]:
        first = Block(queue, undone[0])
        raise WorkerError(
            f"every worker died ({deaths or 'by exit'}) with {counted(len(undone), 'block')} undone, "
            f"of which the first is block {first.id} of {first.element!r} at step {first.step}"
        )
    if deaths:
        warnings.warn(f"other workers did the blocks of those that died: {deaths}", RuntimeWarning, stacklevel=4)
    return results


def gather(readers: list[Connection], results: dict[BlockKey, Any]) -> None:
    while readers:
        for reader in set(readers).intersection(connection.wait(readers)):
            try:
                message = reader.recv_bytes()
            except (EOFError, OSError):
                readers.remove(reader)
                continue
            match pickle.loads(message):
                case Failure(error, text):
                    raise error from WorkerTraceback(f"\n{text}")
                case (key, result):
                    results[key] = result


def describe_end(code: int) -> str:
    return f"exit status {code}" if code > 0 else signal.strsignal(-code) or f"signal {-code}"


def work(queue: Queue, function: Callable[[Block], object], writer: Connection) -> None:
    """A result is sent before its block is finished, so a death between the two loses nothing."""
    # Ctrl-C is the parent's to handle. Programs that `function` starts would inherit SIG_IGN.
    signal.signal(signal.SIGINT, lambda *_: None)
    threading.Thread(target=end_with_parent, daemon=True).start()
    try:
        # The task stays taken after a failure, so that no other worker starts on it.
        while task := queue.take():
            writer.send((task.block._key, function(task.block)))
            task.finish()
    except Exception as error:
        text = traceback.format_exc()
        with suppress(BrokenPipeError):
            writer.send(Failure(error if survives_pickling(error) else WorkerError(repr(error)), text))


def end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def survives_pickling(error: Exception) -> bool:
    try:
        pickle.loads(pickle.dumps(error))
    except Exception:
        return False
    return True
