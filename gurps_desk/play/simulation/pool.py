"""Playing many fights in other processes.

`concurrent.futures` cannot stop work that has begun, and `multiprocessing.Pool` hangs if a process dies.
"""

import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Self, cast

from gurps_desk.core.errors import DeskError
from gurps_desk.core.garbage_collection import collect_seldom, long_lived
from gurps_desk.play.simulation.outcome import FightOutcome
from gurps_desk.play.simulation.playthrough import play
from gurps_desk.play.simulation.scenario import Scenario

MOST_JOBS = 60
"""Windows can wait on no more pipes at once."""
_MOST_AT_ONCE = 200

Outcomes = tuple[FightOutcome, ...]
"""The outcomes of one numbered fight, one for each scenario."""


def usual_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, 8)


def play_each(scenarios: Sequence[Scenario], seed: int, number: int) -> Outcomes:
    """Play fight `number` of each scenario. Any error is raised with the seed and number that reproduce it."""
    try:
        return tuple(play(each, seed, number) for each in scenarios)
    except Exception as error:
        cause = str(error) if isinstance(error, DeskError) else repr(error)
        raise DeskError(f"Fight {number} of seed {seed} could not be played: {cause}") from error


class Pool:
    """Plays fights `first` to `fights` of each scenario. It starts at once, and `poll` collects what is ready."""

    def __init__(
        self, scenarios: Sequence[Scenario], fights: int, seed: int, jobs: int | None = None, first: int = 1
    ) -> None:
        # Not a fork, which would copy the window and its threads.
        context = multiprocessing.get_context("spawn")
        jobs = max(1, min(jobs or usual_jobs(), fights + 1 - first, MOST_JOBS))
        self._processes, self._pipes = [], []
        for own in range(first, first + jobs):
            ours, theirs = context.Pipe()
            process = context.Process(
                target=_run_worker, args=(theirs, seed, range(own, fights + 1, jobs)), daemon=True
            )
            process.start()
            theirs.close()
            self._processes.append(process)
            self._pipes.append(ours)
        # Send from a thread: a pipe's buffer is small, and nothing reads it until the process has started up.
        self._sender = threading.Thread(target=_send, args=(tuple(self._pipes), pickle.dumps(scenarios)), daemon=True)
        self._sender.start()

    @property
    def done(self) -> bool:
        return not self._pipes

    def poll(self, seconds: float = 0) -> list[Outcomes]:
        """The outcomes received, waiting up to `seconds` for the first. A failure stops the pool, and is raised."""
        found: list[Outcomes] = []
        while self._pipes and len(found) < _MOST_AT_ONCE and (ready := wait(self._pipes, 0 if found else seconds)):
            for pipe in cast(list[Connection], ready):
                try:
                    message = pipe.recv()
                except (EOFError, OSError):
                    message = DeskError("A process of the simulation ended unexpectedly.")
                if isinstance(message, Exception):
                    self.stop()
                    raise message
                if message is None:
                    self._pipes.remove(pipe)
                else:
                    found.append(message)
        if self.done:
            self.stop()
        return found

    def stop(self) -> None:
        for process in self._processes:
            process.kill()
        for process in self._processes:
            process.join()
        self._sender.join()
        self._processes, self._pipes = [], []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()


def _send(pipes: Sequence[Connection], data: bytes) -> None:
    for pipe in pipes:
        with suppress(OSError):
            pipe.send_bytes(data)


def _run_worker(pipe: Connection, seed: int, numbers: range) -> None:
    # Ctrl+C reaches every process, and only the parent should handle it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        with long_lived():
            scenarios = pickle.loads(pipe.recv_bytes())
        collect_seldom()
        for number in numbers:
            try:
                pipe.send(play_each(scenarios, seed, number))
            except DeskError as error:
                pipe.send(DeskError(str(error)))
                return
        pipe.send(None)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
