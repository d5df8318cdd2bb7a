"""AlphaZero on NumPy, with the solver as its examiner.

    python alphazero.py                        until it is proved unbeatable on 3x3
    python alphazero.py --size 6 -k 4          for ten minutes, and then a match

It learns from its own games alone. After each round it prints the share of its network's moves
that the solver calls perfect, and --plot FILE draws that curve with Matplotlib.
"""

import argparse
import time
from collections import deque
from itertools import pairwise
from typing import Any

import noughts
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

GAMES = 256  # played at once
MOVES = 24  # in each of them, in a round
SIMULATIONS, MATCH_SIMULATIONS = 32, 200
EXPLORATION = 1.5  # how far a search trusts the priors over its own results
NOISE, DIRICHLET = 0.25, 0.3  # in the priors at the root
LAMBDA = 0.5  # how far a value is learned from the moves that follow, and not from its search
ROUNDS_KEPT, STEPS, EXAMPLES = 16, 100, 256
WIDTH, LEARNING_RATE = 256, 0.002
EXAM_POSITIONS, EXAM_NODES = 1000, 20_000

chance = np.random.default_rng()


class Network:
    """Two hidden layers, then a logit for each action and a value for the side to move."""

    def __init__(self, actions: int) -> None:
        shapes = list(pairwise([2 * actions, WIDTH, WIDTH, actions + 1]))
        self.weights = [chance.standard_normal(it, np.float32) / it[0] ** 0.5 for it in shapes]
        self.biases = [np.zeros(outputs, np.float32) for _, outputs in shapes]
        self.means = [np.zeros_like(it) for it in self.weights + self.biases]
        self.squares = [np.zeros_like(it) for it in self.means]

    def forward(self, observations: Array, masks: Array) -> tuple[Array, Array, list[Array]]:
        """The priors, the values, and what each layer was given."""
        inputs = [observations.reshape(len(observations), -1).astype(np.float32)]
        for weights, biases in zip(self.weights[:-1], self.biases[:-1], strict=True):
            inputs.append(np.maximum(inputs[-1] @ weights + biases, 0))
        outputs = inputs[-1] @ self.weights[-1] + self.biases[-1]
        logits = np.where(masks, outputs[:, :-1], -1e9)
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True), np.tanh(outputs[:, -1]), inputs

    def best_moves(self, observations: Array, masks: Array) -> Array:
        priors, _, _ = self.forward(observations, masks)
        return np.asarray(priors.argmax(axis=1))

    def learn(self, observations: Array, policies: Array, targets: Array, rate: float) -> None:
        """One step of Adam, on the policy's cross-entropy plus the value's squared error."""
        masks = observations.sum(axis=3).reshape(policies.shape) == 0
        priors, values, inputs = self.forward(observations, masks)
        error = np.column_stack([priors - policies, 2 * (values - targets) * (1 - values**2)])
        of_weights: list[Array] = []
        of_biases: list[Array] = []
        for weights, given in zip(self.weights[::-1], inputs[::-1], strict=True):
            of_weights.insert(0, given.T @ error)
            of_biases.insert(0, error.sum(axis=0))
            error = (error @ weights.T) * (given > 0)
        parameters, slopes = self.weights + self.biases, of_weights + of_biases
        rows = zip(parameters, slopes, self.means, self.squares, strict=True)
        for it, slope, mean, square in rows:
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            it -= rate * mean / (np.sqrt(square) + 1e-6)


def search(
    network: Network, games: noughts.Batch, simulations: int, noise: float = 0.0
) -> tuple[Array, Array]:
    """Grows a tree for each game. Returns each action's share of the visits, and the value."""
    roots = np.arange(len(games))
    # The roots come first, and each simulation adds a node to every tree.
    nodes = games[np.tile(roots, simulations + 1)]
    observations, masks = games.observe()
    shape = (len(nodes), masks.shape[1])
    priors, visits, totals = np.zeros((3, *shape), np.float32)
    children, is_legal = np.zeros(shape, int), np.zeros(shape, bool)
    dirichlet = chance.gamma(DIRICHLET, size=masks.shape) * masks
    dirichlet /= dirichlet.sum(axis=1, keepdims=True)
    priors[roots] = (1 - noise) * network.forward(observations, masks)[0] + noise * dirichlet
    is_legal[roots] = masks

    for simulation in range(1, simulations + 1):
        # Go down each tree, to a move that has no node.
        trees, at, path = roots, roots, []
        parents, last_moves = roots.copy(), roots.copy()
        while len(trees):
            seen = visits[at]
            bonus = EXPLORATION * priors[at] * np.sqrt(1 + seen.sum(axis=1, keepdims=True))
            scores = (totals[at] + bonus) / (1 + seen)
            moves = np.where(is_legal[at], scores, -np.inf).argmax(axis=1)
            path.append((trees, at, moves))
            parents[trees], last_moves[trees] = at, moves
            below = children[at, moves]
            trees, at = trees[below > 0], below[below > 0]

        # Play it. A finished game gets no node, so every path to it ends there.
        leaves, new = nodes[parents], simulation * len(games) + roots
        observations, masks, rewards, ended = leaves.step(last_moves, restart=False)
        nodes[new], is_legal[new] = leaves, masks
        priors[new], values, _ = network.forward(observations, masks)
        children[parents, last_moves] = np.where(ended, 0, new)

        # Carry the value back up. What is good for one side is bad for the other.
        values = np.where(ended, rewards, -values)
        for trees, at, moves in reversed(path):
            visits[at, moves] += 1
            totals[at, moves] += values[trees]
            values[trees] *= -1

    best = visits[roots].argmax(axis=1)
    return visits[roots] / simulations, totals[roots, best] / visits[roots, best]


def self_play(network: Network, games: noughts.Batch) -> tuple[Array, ...]:
    """Plays on in each game. Returns observations, with the policies and values to learn."""
    record = []
    for _ in range(MOVES):
        observations, _ = games.observe()
        policies, values = search(network, games, SIMULATIONS, NOISE)
        moves = (policies / chance.exponential(size=policies.shape)).argmax(axis=1)
        _, _, rewards, ended = games.step(moves)
        # What follows a move says little about the position unless it was the search's choice.
        trust = np.float32(LAMBDA) * (moves == policies.argmax(axis=1))
        record.append((observations, policies, values, rewards, ended, trust))
    examples, following = [], -values
    for observations, policies, values, rewards, ended, trust in reversed(record):
        following = (1 - trust) * values + trust * np.where(ended, rewards, -following)
        examples.append((observations, policies, following))
    return tuple(map(np.concatenate, zip(*examples, strict=True)))


def train(network: Network, rounds: deque[tuple[Array, ...]], rate: float) -> None:
    observations, policies, values = map(np.concatenate, zip(*rounds, strict=True))
    for _ in range(STEPS):
        picked = chance.integers(len(values), size=EXAMPLES)
        turns = chance.integers(8, size=EXAMPLES)
        turned = [noughts.transform(it[picked], turns) for it in (observations, policies)]
        network.learn(turned[0], turned[1], values[picked], rate)


def set_exam(size: int, k: int) -> tuple[noughts.Batch, Array]:
    """Positions in which a mistake is possible, and which of their moves are perfect."""
    positions = noughts.Batch.from_positions(noughts.sample(EXAM_POSITIONS, size, k, seed=1))
    _, optimal = noughts.label_batch(positions, nodes=EXAM_NODES)
    _, masks = positions.observe()
    can_err = ((optimal == 0) & (masks == 1)).any(axis=1)
    is_solved = ~np.isnan(optimal).any(axis=1)
    return positions[can_err & is_solved], optimal[can_err & is_solved]


def audit(network: Network, k: int) -> noughts.Audit:
    """The network alone, against every possible opponent."""
    return noughts.audit(noughts.Policy(network.best_moves), k=k, deterministic=True)


def match(network: Network, size: int, k: int, games: int) -> noughts.Standing:
    """The network with its search, against the engine at strength 3."""

    def searcher(position: noughts.Position) -> int:
        policies, _ = search(network, noughts.Batch.from_positions([position]), MATCH_SIMULATIONS)
        return int(policies.argmax())

    return noughts.match(searcher, "expert:strength=3", games=games, size=size, k=k)


def plot(curve: dict[float, float], title: str, path: str) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 3.5), layout="constrained")
    axes = figure.add_subplot(title=title, xlabel="Seconds", ylabel="Perfect moves (%)")
    axes.plot(list(curve), [100 * it for it in curve.values()])
    axes.grid()
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description="Train AlphaZero, and see how good it is.")
    parser.add_argument("--size", type=int, default=3, help="the side of the board")
    parser.add_argument("-k", type=int, default=3, help="how many in a row win")
    parser.add_argument("--seconds", type=float, default=600, help="how long to train, at most")
    parser.add_argument("--games", type=int, default=200, help="in the match")
    parser.add_argument("--plot", metavar="FILE", help="draw the curve there")
    args = parser.parse_args()

    size, k = args.size, args.k
    network, games = Network(size * size), noughts.Batch(GAMES, size, k)
    exam, optimal = set_exam(size, k)
    rounds: deque[tuple[Array, ...]] = deque(maxlen=ROUNDS_KEPT)
    curve, start = {}, time.monotonic()
    while (seconds := time.monotonic() - start) < args.seconds:
        moves = network.best_moves(*exam.observe())
        curve[seconds] = share = optimal[np.arange(len(exam)), moves].mean()
        print(f"{seconds:5.0f} s  {share:.1%} perfect in {len(exam)} positions", flush=True)
        # Only on 3x3 is an audit quick enough for every round.
        if size == 3 and audit(network, k).unbeatable:
            break
        # Half the games start at random, or it would know only the lines that it likes.
        games[::2] = noughts.Batch.from_positions(noughts.sample(GAMES // 2, size, k))
        rounds.append(self_play(network, games))
        train(network, rounds, LEARNING_RATE * (1 - seconds / args.seconds))
    if args.plot:
        plot(curve, f"The network alone, on {size}x{size} with {k} in a row", args.plot)
    print(audit(network, k) if size == 3 else match(network, size, k, args.games))


if __name__ == "__main__":
    main()
