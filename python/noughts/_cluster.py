"""One solve on a Dask cluster. The library decides which positions are wanted; this runs them."""

import functools
import math
import threading
import time
import uuid
from os import PathLike
from queue import Empty, SimpleQueue
from typing import Any

from noughts._engine import Position, Solver, Split

# A position that takes a worker longer than this is split into its moves.
JOB_SECONDS = 20.0
# How often a job is sent again after Dask has given up on it, as it does when workers keep dying.
RETRIES = 3


def solve(
    client: Any,
    position: Position,
    proof: "str | PathLike[str] | None",
    timeout: float | None,
    nodes: int | None,
    memory: int,
) -> dict[str, Any]:
    split, name = Split(position, JOB_SECONDS, proof), f"noughts-{uuid.uuid4().hex}"
    deadline = time.monotonic() + (timeout or math.inf)
    running: dict[int, Any] = {}
    finished: SimpleQueue[int] = SimpleQueue()
    try:
        while (wanted := split.wanted()) and split.nodes < (nodes or math.inf):
            if needless := running.keys() - {job for job, *_ in wanted}:
                client.cancel([running.pop(job) for job in needless])
            for job, *task in wanted:
                if job not in running:
                    arguments = (*task, proof is not None, memory)
                    running[job] = client.submit(
                        work, *arguments, key=f"{name}-{job}", priority=-job, retries=RETRIES
                    )
                    running[job].add_done_callback(lambda _, job=job: finished.put(job))
            try:
                job = finished.get(timeout=min(max(deadline - time.monotonic(), 0), 1))
            except Empty:
                if time.monotonic() >= deadline:
                    break
                continue
            if job in running:
                split.learn(job, running.pop(job).result())
    finally:
        client.cancel(list(running.values()))
        client.run(forget, on_error="ignore")
    return split.finish()


def work(position: Position, attacker: str, seconds: float, wants_proof: bool, memory: int) -> Any:
    return solver_of(threading.get_ident(), memory).work(position, attacker, seconds, wants_proof)


def forget() -> None:
    solver_of.cache_clear()


@functools.cache
def solver_of(thread: int, memory: int) -> Solver:
    """Each of a worker's threads keeps its table, since one job's positions recur in the next."""
    return Solver(None, None, memory, 1)
