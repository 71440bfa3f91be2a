"""Trains the nets of one class: which templates it needs, where each lies, and what it predicts."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tgbench_models.clocks.nets import Match, Net, Search, best_match, race

CANDIDATES = 48  # stretches of training items that are tried as templates
TRIMS = (0.16, 0.08, 0.08, 0.04, 0.04, 0.02)  # the shares that may be cut from an end, in turn
ROUNDS = 2


class Item(NamedTuple):
    frames: np.ndarray  # (time, channels), standardised
    pace: np.ndarray  # (time,): the factor on every net's speed


@dataclass(frozen=True)
class Trainer:
    """`items` are those of one class, and `units` is the length of each net's chain."""

    items: list[Item]
    units: int
    search: Search

    def train(self, templates: int, least_gain: float, rng: np.random.Generator) -> list[Net]:
        """At least one net, and at most `templates`. Each further one must explain the share
        `least_gain` of the frames beyond what the others do."""
        candidates = [self._candidate(rng) for _ in range(CANDIDATES)]
        nets = self._chosen(candidates, templates, least_gain)
        for _ in range(ROUNDS):
            nets = self._refitted(nets)
        return [self._at_usual_speed(net) for net in nets]

    def _candidate(self, rng: np.random.Generator) -> Net:
        """A net that predicts one item or, since a pattern may stand in a context, part of it."""
        frames, pace = self.items[rng.integers(len(self.items))]
        if rng.random() < 0.5:
            head, tail = (rng.uniform(0, 0.5, 2) * len(frames)).astype(int)
            part = slice(head, len(frames) - tail * rng.integers(2))
            frames, pace = frames[part], pace[part]
        places = (pace.cumsum() - pace / 2) / pace.sum()
        return Net(self._at_units(frames, places), 1 / pace.sum())

    def _chosen(self, candidates: list[Net], templates: int, least_gain: float) -> list[Net]:
        """Take, one by one, the candidate that adds most to what the others explain."""
        shares = np.array([self._explained(net) for net in candidates])
        nets: list[Net] = []
        covered = np.zeros(len(self.items))
        while len(nets) < templates:
            gains = np.maximum(shares - covered, 0).mean(axis=1)
            if nets and gains.max() < least_gain:
                break
            nets.append(self._trimmed(candidates[gains.argmax()], covered))
            covered = np.maximum(covered, self._explained(nets[-1]))
            shares[gains.argmax()] = 0
        return nets

    def _trimmed(self, net: Net, covered: np.ndarray) -> Net:
        """Cut from the template's ends what other items do not have."""
        best = np.maximum(covered, self._explained(net)).mean()
        for trim in TRIMS:
            for head in (trim, 0):
                places = (np.linspace(0, 1, self.units) - head) / (1 - trim)
                shorter = Net(self._at_units(net.weights, places), net.speed / (1 - trim))
                share = np.maximum(covered, self._explained(shorter)).mean()
                if share > best:
                    net, best = shorter, share
        return net

    def _refitted(self, nets: list[Net]) -> list[Net]:
        """Fit each net to the items that it matches best, and drop one that wins none."""
        won: list[list[tuple[Item, Match]]] = [[] for _ in nets]
        for item in self.items:
            matches = [best_match(net, *item, self.search) for net in nets]
            winner = int(np.argmax([match.score for match in matches]))
            if matches[winner].score > 0:
                won[winner].append((item, matches[winner]))
        pairs = zip(nets, won, strict=True)
        return [self._averaged(net, wins) for net, wins in pairs if wins] or nets

    def _averaged(self, net: Net, wins: list[tuple[Item, Match]]) -> Net:
        """Least squares: each unit predicts the mean of what the runs met as they passed it."""
        sums, counts = np.zeros_like(net.weights), np.zeros(self.units)
        for item, match in wins:
            places = np.maximum.accumulate(match.places)
            frames = item.frames[match.beginning :][: len(places)]
            half_step = 0.5 / len(places)
            passed = np.linspace(0, 1, self.units) <= places[-1] + half_step
            sums[passed] += self._at_units(frames, places)[passed]
            counts[passed] += 1
        weights = net.weights.copy()
        weights[counts > 0] = sums[counts > 0] / counts[counts > 0, None]
        return Net(weights, net.speed)

    def _at_usual_speed(self, net: Net) -> Net:
        """A template has the tempo of the item that it came from. Give it that of its class."""
        matches = [best_match(net, *item, self.search) for item in self.items]
        scores = np.array([match.score for match in matches])
        if not scores.any():
            return net
        log_rates = np.log([match.rate for match in matches])
        usual = np.average(log_rates, weights=self._shares(scores))
        return Net(net.weights, net.speed * float(np.exp(usual)))

    def _explained(self, net: Net) -> np.ndarray:
        """The net's score on each item, as a share of the item's frames."""
        scores = [race(net, *item, self.search).scores[-1] for item in self.items]
        return self._shares(np.array(scores))

    def _shares(self, scores: np.ndarray) -> np.ndarray:
        return scores / [len(item.frames) for item in self.items]

    def _at_units(self, values: np.ndarray, places: np.ndarray) -> np.ndarray:
        """Values at rising `places`, interpolated at the place of each unit."""
        units = np.linspace(0, 1, self.units)
        return np.column_stack([np.interp(units, places, channel) for channel in values.T])
