"""Learns the teacher from nothing, or carries on doing so, and then writes its lessons."""

import argparse
import copy
import gzip
import io
from pathlib import Path

import torch

from . import board, fit, lessons, openings, selfplay
from .network import Network

#: Of the files that it writes. It is part of their names.
VERSION = 1
GENERATIONS = 26
POSITIONS_A_GENERATION = 4_000_000
#: The network is fitted after each round of games. A young one gains most from short rounds.
FEWEST_GAMES, MOST_GAMES = 512, 16_000
POSITIONS_FOR_A_GAME_MORE = 1000
#: The rate rises over so many positions, and falls to nothing over this last share of the course.
WARM_UP, COOL_DOWN = 500_000, 0.6
MATCH_OPENINGS = 500
LESSON_FILES = 16
GAMES_A_FILE = 30_000


def main() -> None:
    parser = argparse.ArgumentParser("python -m teacher", description=__doc__)
    parser.add_argument("folder", type=Path, help="where its weights, log and lessons are kept")
    folder = parser.parse_args().folder
    folder.mkdir(parents=True, exist_ok=True)
    network = learn(folder)
    for number in range(1, LESSON_FILES + 1):
        path = folder / f"lessons-{number}.v{VERSION}.gz"
        if not path.exists():
            torch.manual_seed(GENERATIONS + number)
            write(path, gzip.compress(lessons.make(network, GAMES_A_FILE), compresslevel=1))


def learn(folder: Path) -> Network:
    torch.manual_seed(0)
    network = Network().to(board.DEVICE)
    optimisers = fit.optimisers_for(network)
    parts: list[torch.nn.Module | torch.optim.Optimizer] = [network, *optimisers]
    path, log = folder / f"teacher.v{VERSION}.pt", []
    if path.exists():
        log, states = torch.load(path, map_location=board.DEVICE)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    while len(log) < GENERATIONS:
        log.append(next_generation(network, optimisers, len(log) + 1))
        print(log[-1], flush=True)
        saved = io.BytesIO()
        torch.save((log, [part.state_dict() for part in parts]), saved)
        write(path, saved.getvalue())
        write(folder / "log.txt", "".join(f"{line}\n" for line in log).encode())
    return network


def next_generation(network: Network, optimisers: list[torch.optim.Optimizer], number: int) -> str:
    """Returns its line in the log."""
    torch.manual_seed(number)
    last = copy.deepcopy(network)
    seen = (number - 1) * POSITIONS_A_GENERATION
    while seen < number * POSITIONS_A_GENERATION:
        count = min(FEWEST_GAMES + seen // POSITIONS_FOR_A_GAME_MORE, MOST_GAMES)
        games = selfplay.play([network], openings.balanced(network, count).positions())
        examples = fit.examples_from(games)
        done = seen / (GENERATIONS * POSITIONS_A_GENERATION)
        seen += len(examples.moves)
        pace = min(1, seen / WARM_UP, (1 - done) / COOL_DOWN)
        on_moves, _, on_values = fit.fit(network, optimisers, examples, pace).tolist()
    return (
        f"Generation {number}: it scored {score(network, last):.1%} against the last. "
        f"Its games took {games.lengths().float().mean():.0f} moves, "
        f"and its losses were {on_values:.4f} for values and {on_moves:.3f} for moves."
    )


def score(network: Network, rival: Network) -> float:
    starts = openings.balanced(rival, MATCH_OPENINGS).positions()
    first = selfplay.play([network, rival], starts, slips=0).first_players_shares()
    second = 1 - selfplay.play([rival, network], starts, slips=0).first_players_shares()
    return float(torch.cat([first, second]).mean())


def write(path: Path, contents: bytes) -> None:
    """The file is there whole or not at all."""
    unfinished = path.with_suffix(".unfinished")
    unfinished.write_bytes(contents)
    unfinished.replace(path)


if __name__ == "__main__":
    main()
