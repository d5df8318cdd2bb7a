"""One solve on a Dask cluster. The library decides which positions are wanted; this runs them."""

import functools
import math
import threading
import time
import uuid
from collections import Counter
from dataclasses import dataclass
from queue import Empty, SimpleQueue
from typing import Any

from noughts._engine import Position, Solver, Split

# A position that takes a worker longer than this is split into its moves.
JOB_SECONDS = 20.0
# How often a job is sent again after it has failed, or after Dask has given up on it for the
# deaths of its workers. A job that is itself the cause must come to an end.
RETRIES = 3


@dataclass
class Running:
    future: Any
    # The most that it may search.
    nodes: int | None


def solve(
    client: Any, split: Split, timeout: float | None, nodes: int | None, memory: int
) -> dict[str, Any]:
    split.share_out()
    last_node = split.nodes + nodes if nodes else None
    deadline = time.monotonic() + (timeout or math.inf)
    running: dict[int, Running] = {}
    failures: Counter[int] = Counter()
    finished: SimpleQueue[int] = SimpleQueue()

    def start(job: int, task: list[Any], share: int | None) -> None:
        key = f"noughts-{uuid.uuid4().hex}"
        arguments = (*task, share, split.wants_proofs, memory)
        future = client.submit(work, *arguments, key=key, priority=-job)
        running[job] = Running(future, share)
        future.add_done_callback(lambda _: finished.put(job))

    try:
        while split.nodes < (last_node or math.inf):
            if not (wanted := split.wanted(sum(client.nthreads().values()))):
                break
            if needless := running.keys() - split.unsettled():
                client.cancel([running.pop(job).future for job in needless])
            waiting = [it for it in wanted if it[0] not in running]
            promised = sum(it.nodes or 0 for it in running.values())
            left = last_node - split.nodes - promised if last_node else None
            for (job, *task), share in zip(waiting, shares(left, len(waiting)), strict=False):
                start(job, task, share)
            if time.monotonic() >= deadline:
                break
            try:
                job = finished.get(timeout=min(max(deadline - time.monotonic(), 0), 1))
            except Empty:
                continue
            if job in running and running[job].future.done():
                future = running.pop(job).future
                if future.status == "error" and failures[job] < RETRIES:
                    failures[job] += 1
                else:
                    split.learn(job, future.result())
    finally:
        client.cancel([it.future for it in running.values()])
        release_tables(client)
        split.save()
    return split.finish()


def shares(nodes: int | None, jobs: int) -> list[int | None]:
    """Equal parts of the nodes, for as many of the jobs as can have one."""
    if nodes is None:
        return [None] * jobs
    count = min(nodes, jobs)
    return [nodes // count for _ in range(count)]


def release_tables(client: Any) -> None:
    """It waits for no worker, since one may be frozen."""
    from distributed import fire_and_forget

    for worker in client.nthreads():
        fire_and_forget(client.submit(forget, workers=[worker], pure=False))


def work(
    position: Position,
    attacker: str,
    seconds: float,
    nodes: int | None,
    wants_proof: bool,
    memory: int,
) -> Any:
    solver = solver_of(threading.get_ident(), memory)
    return solver.work(position, attacker, seconds, nodes, wants_proof)


def forget() -> None:
    solver_of.cache_clear()


@functools.cache
def solver_of(thread: int, memory: int) -> Solver:
    """Each of a worker's threads keeps its table, since one job's positions recur in the next."""
    return Solver(None, None, memory, 1)
