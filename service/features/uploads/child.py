"""Runs work in a process of its own. A parser holds Python's lock for seconds, so a thread would not do."""

import gc
import multiprocessing
import resource
import signal
import tempfile
import traceback
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import TypeVar, cast

from graph.errors import EvigraphError, LimitError
from loaders.reading import limits
from service.api.threads import in_thread
from service.settings import Settings

T = TypeVar("T")

# As multiples of the largest upload. Logs shrink about 30 times, and parsed JSON grows about 10 times.
_UNPACKED, _MEMORY = 40, 40
_LEAST_MEMORY = 4 * limits.GIB


async def in_child(work: Callable[[], T]) -> T:
    """`work` and its result are pickled. Cancelling ends the process."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=_answer, args=(theirs,), daemon=True)
    with theirs:
        process.start()
    try:
        outcome = await in_thread(_ask, process, ours, work)
    finally:
        process.kill()
        process.join()
    if isinstance(outcome, Exception):
        raise outcome
    return cast(T, outcome)


@contextmanager
def reading_in(folder: Path, settings: Settings) -> Iterator[None]:
    """For the child alone. Files are found, and so reported, by their own names, under an upload's limits."""
    most = settings.max_upload_mb * 10**6
    limits.UNPACKED_BYTES = min(limits.UNPACKED_BYTES, _UNPACKED * most)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_DATA, (max(_MEMORY * most, _LEAST_MEMORY),) * 2)
    # What is unpacked goes with the upload's folder, even if this process is killed.
    tempfile.tempdir = str(folder.parent)
    signal.setitimer(signal.ITIMER_REAL, settings.max_upload_seconds)
    try:
        with chdir(folder):
            yield
    except MemoryError:
        raise LimitError("Reading it needs more memory than an upload may use. Use the command.") from None
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def _ask(process: BaseProcess, pipe: Connection, work: Callable[[], object]) -> object:
    try:
        with pipe:
            pipe.send(work)
            return pipe.recv()
    except (EOFError, OSError):
        process.join()
        if process.exitcode == -signal.SIGALRM:
            return LimitError("Reading it took longer than EVIGRAPH_MAX_UPLOAD_SECONDS. Nothing was changed.")
        return RuntimeError(f"The process of an upload ended with status {process.exitcode}.")
    finally:
        process.kill()
        process.join()


def _answer(pipe: Connection) -> None:
    # Ctrl-C reaches every process of the terminal, and the server lets requests in flight end.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.disable()
    try:
        pipe.send(pipe.recv()())
    except EvigraphError as error:
        # Not every kind can be pickled, and the code tells them apart.
        told = EvigraphError(str(error))
        told.code = error.code
        pipe.send(told)
    except Exception:
        pipe.send(RuntimeError(traceback.format_exc()))
