"""How often the 95% interval covers the true mean, over 20,000 simulated runs."""

from collections.abc import Iterator

import numpy as np

from tgbench.scoring.uncertainty import estimate, not_told_apart

RUNS = 20_000


def rows() -> Iterator[dict[str, str]]:
    """A seed scores 0.9 ± 0.03, or 0 if it fails to converge."""
    rng = np.random.default_rng(0)
    for failing, seeds in [(0, 3), (0, 5), (0.2, 5), (0.2, 10), (0.2, 12), (0.2, 15), (0.2, 20)]:
        scores = rng.normal(0.9, 0.03, (RUNS, seeds)) * (rng.random((RUNS, seeds)) >= failing)
        runs = [estimate(dict(enumerate(run))) for run in scores.tolist()]
        truth = 0.9 * (1 - failing)
        apart = [not not_told_apart(a, {"": b}) for a, b in zip(runs[::2], runs[1::2], strict=True)]
        yield {
            "seeds that fail": f"{failing:.0%}",
            "seeds": str(seeds),
            "covered": f"{np.mean([run.low <= truth <= run.high for run in runs]):.1%}",
            "equal models told apart": f"{np.mean(apart):.1%}",
        }
