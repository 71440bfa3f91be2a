"""Which /ba/-/wa/ tokens a seed is tested on. The text names four of its twelve."""

from dataclasses import replace

from tgbench_tasks.syllables import Syllables

NAMED = {"wa": 2, "wad": 4, "ba": 7, "bad": 9}  # by class, the rate whose transition is 10 frames


def rotated(task: Syllables, seed: int) -> Syllables:
    """Hold out each class's named token, and two more that lie half of the range apart.

    The fastest and the slowest are always trained on. Over a cycle of seeds, each of the others
    is held out once. The classes take their turns in an order that is new in each cycle.
    """
    held_out = {}
    for label, named in NAMED.items():
        others = [rate for rate in range(2, task.rates) if rate != named]
        turns = len(others) // 2
        cycle, turn = divmod(seed, turns)
        first = task.rng(cycle, f"held out {label}").permutation(turns)[turn]
        held_out[label] = sorted([named, others[first], others[first + turns]])
    return replace(task, held_out=held_out)
