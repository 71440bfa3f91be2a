"""The marks that scores are held to. Rounding never decides whether one is reached."""

PASS_MARK = 0.8
KEPT = 0.9  # a stretch is safe if this share of the score at the trained ones is left

_ROUNDING = 1e-9


def reaches(score: float, mark: float) -> bool:
    return score >= mark - _ROUNDING


def passes(score: float) -> bool:
    return reaches(score, PASS_MARK)


def shown(score: float, floor: float = PASS_MARK, ceiling: float = 1.0) -> str:
    """With two decimals, or as many more as it takes to show that it lies outside the limits."""

    def inside(value: float) -> bool:
        return reaches(value, floor) and reaches(ceiling, value)

    decimals = 2
    while inside(round(score, decimals)) and not inside(score):
        decimals += 1
    return f"{score:.{decimals}f}"
