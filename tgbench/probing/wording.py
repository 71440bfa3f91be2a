"""A probe's answers, in people's words."""

from collections.abc import Iterator

from tgbench.contracts.study import Study
from tgbench.probing import references
from tgbench.probing.assessment import Assessment, Check
from tgbench.probing.evidence import MIN_SCORE, Tally
from tgbench.probing.playback import SHIFT, window_kept
from tgbench.scoring.marks import KEPT, passes, shown
from tgbench.scoring.verdicts import Range


def tempo(stretch: float) -> str:
    if stretch == 1:
        return "the recorded tempo"
    factor = max(stretch, 1 / stretch)
    digits = 2 if round(factor, 2) == 1.41 else 3  # the root of 2 needs no more
    return f"{factor:.{digits}g} times {'slower' if stretch > 1 else 'faster'}"


def extent(stretches: Range) -> str:
    if stretches.low == stretches.high:
        return "only at the recorded tempo"
    return f"from {tempo(stretches.low)} to {tempo(stretches.high)}"


def interval(tally: Tally) -> str:
    low, high = tally.interval
    return f"{shown(low)} to {shown(high)}"


def about_model(model: str, assessed: Assessment, reason: str | None) -> str:
    """`reason` is why its verdict is inconclusive, if it is."""
    if assessed.scarcity:
        clauses = [f"inconclusive, because {assessed.scarcity}."]
    else:
        clauses = [*(_twin(assessed) if assessed.study.twin else _labels(assessed))]
        if reason and assessed.has_something_to_lose:
            clauses.append(f"The verdict is inconclusive, because {reason}.")
    if assessed.by_items and assessed.has_something_to_lose:
        few = "all of one group" if assessed.groups == 1 else "of only two groups"
        clauses.append(
            f"Its test items are {few}, so the intervals take them to be independent, "
            "and say nothing of other groups."
        )
    if assessed.outside:
        share = f"{assessed.outside:.0%}" if assessed.outside >= 0.01 else "Under 1%"
        clauses.append(
            f"{share} of its answers are none of your classes, such as {assessed.strangers[0]}, "
            "and count as wrong."
        )
    return f"{model} on {assessed.task.label}: {' '.join(clauses)}"


def about_data(name: str, study: Study) -> Iterator[str]:
    alone = shown(study.references[references.LENGTH_ALONE])
    yield f"{_cue(name, study)} Length alone scores {alone} (0 is chance)."
    yield from study.remarks
    if not study.sample_rate:
        yield (
            "A stretch changes the timing alone. A channel of speed or acceleration keeps its "
            "size, though that of a slower movement would be smaller."
        )
    if study.trained:
        yield (
            f"The models were tested as they are on {name}, so use items that they were not "
            "trained on. Whether one notices rhythm is not tested, since that takes training."
        )
    else:  # weights that a fit changes in place do not show, so this is always said
        yield f"The models were fitted on {name}. To test one as it is, pass --trained."
        yield (
            f"In {name}-timing, the class is which of two pauses put into an item is longer. So a "
            "low score there means that a model ignores rhythm, and not that it is unsafe."
        )


def excuse(assessed: Assessment, check: Check) -> str:
    """How the control accounts for a drop."""
    control = check.control
    fall = f"takes the score from {shown(assessed.seen.score)} to "
    fall += shown(assessed.tallies[control].score)
    if control == SHIFT:
        return f"interpolation alone, in a half-sample shift, {fall}"
    if control.stretch is None:
        return f"keeping the {control.name} {fall}"
    return f"a round trip to {tempo(control.stretch)} and back {fall}"


def drop(assessed: Assessment, check: Check) -> str:
    """Such as "at 2 times slower, with the window kept, it scores 0.31"."""
    condition = check.condition
    stretch = condition.stretch or 1
    where = f"under {condition.name}" if condition.warp else f"at {tempo(stretch)}"
    if condition == window_kept(stretch):
        where += ", with the window kept,"
    text = f"{where} it scores {shown(check.score)}"
    if check.excuses:
        return f"{text}, which may be the test's doing: {excuse(assessed, check)}"
    return text if check.sure else f"{text}, a drop that may be luck"


def worst(checks: list[Check]) -> Check:
    """Of those that drop, the one that says most against the model."""
    dropped = [each for each in checks if not each.keeps]
    return min(dropped, key=lambda each: (each.excuses, each.score))


def _score(assessed: Assessment) -> str:
    seen = assessed.seen
    floor = MIN_SCORE if seen.score < MIN_SCORE else 0.8
    return f"{shown(seen.score, floor)} (95%: {interval(seen)})"


def _labels(assessed: Assessment) -> Iterator[str]:
    safe, score = assessed.safe, _score(assessed)
    if safe is None:
        low, high = assessed.seen.interval
        how = "is near chance" if low else "cannot be told from chance"
        if high == 0:
            how = "is below chance: check that it names the classes as your labels do"
        are_few = not assessed.by_items and assessed.groups < min(10, assessed.items)
        few = f" on {assessed.groups} groups" if are_few else ""
        yield f"has no safe range, since its score of {score}{few} {how}."
        return
    faster = [each for each in assessed.stretches if each < safe.low]
    slower = [each for each in assessed.stretches if each > safe.high]
    edges = [_telling(assessed, beyond) for beyond in (faster[::-1], slower) if beyond]
    surely = assessed.surely_safe or safe
    drops = any(map(_is_damning, edges))
    if safe.low == safe.high:
        how = "not" if drops else "not shown to be"
        yield f"{how} safe beyond the recorded tempo, where it scores {score}."
    elif drops and safe.high / safe.low < 2 and 1 in (safe.low, safe.high):
        yield f"not safe: it keeps {KEPT:.0%} of its score of {score} at most {extent(safe)}."
    else:
        yield f"safe {extent(safe)}, keeping {KEPT:.0%} of its score of {score}."
        if surely != safe:
            yield _proved(assessed, surely)
    for check in edges:
        text = drop(assessed, check)
        yield f"A{text[1:]}."
    unit = "samples" if assessed.study.sample_rate else "frames"
    window = f"{assessed.study.window or 0:,} {unit}"
    if assessed.refused:
        yield f"It fails on items of other lengths than {window}, so the window was kept."
        yield from (f"Its error: {each.rstrip('.')}." for each in assessed.refusals[:1])
    elif (whole := assessed.safe_if_whole) and whole != safe:
        yield f"Only if the window of {window} stretched too would it hold {extent(whole)}."
    if warps := assessed.warps:
        score = shown(assessed.tally([each.condition for each in warps]).score)
        uncounted = ", which does not count against it" if assessed.study.cue is None else ""
        yield f"Under warps it scores {score}{'' if all(w.keeps for w in warps) else uncounted}."


def _telling(assessed: Assessment, outwards: list[float]) -> Check:
    """The nearest drop that is damning, or else the nearest of all."""
    checks = [assessed.checks(stretch) for stretch in outwards]
    drops = [worst(own) for own in checks if not all(each.keeps for each in own)]
    return next(filter(_is_damning, drops), drops[0])


def _is_damning(drop: Check) -> bool:
    """Surely the model's own, at no more than twice or half the recorded tempo."""
    return drop.sure and not drop.excuses and 0.5 <= (drop.condition.stretch or 1) <= 2


def _proved(assessed: Assessment, surely: Range) -> str:
    grouped = not assessed.by_items and assessed.groups < assessed.items
    draws = f"{assessed.groups:,} groups" if grouped else f"{assessed.items:,} test items"
    if surely.low == surely.high:
        return f"Its {draws} are too few to prove it."
    return f"Its {draws} prove it only {extent(surely)}."


def _twin(assessed: Assessment) -> Iterator[str]:
    safe, score = assessed.safe, _score(assessed)
    if safe is None and passes(assessed.seen.interval[1]):
        yield f"may or may not notice rhythm: its score of {score} cannot be told from chance."
    elif safe is None:
        yield f"does not notice rhythm, and scores {score}."
    elif passes(assessed.seen.score):
        yield f"notices rhythm {extent(safe)}, and scores {score}."
    else:
        yield f"only partly notices rhythm, and scores {score}."


def _cue(name: str, study: Study) -> str:
    score = {key: shown(value) for key, value in study.references.items()}
    top = max(study.references.values())
    best = f"reference models score {shown(top)}"
    from_order = f"{score[references.ORDER_ALONE]} from order alone"
    if study.found == "order":
        found = f"depend on order: {best}, and {from_order}"
    elif study.found == "rhythm":
        partly = " partly" if study.references[references.ORDER_ALONE] >= top / 2 else ""
        found = f"depend{partly} on rhythm: {best}, but {from_order}"
    elif study.found == "tempo":
        without = min(
            study.references.get(each, 1)
            for each in (references.AT_ONE_LENGTH, references.CUT_AND_STRETCHED)
        )
        found = f"depend on absolute tempo: {best}, but {shown(without)} with the tempo hidden"
    else:
        found = f"depend on nothing that reference models can tell from luck (best {shown(top)})"
    follows = {
        "order": "So warps count against a model.",
        "rhythm": "Warps would change such labels, so they are not tried.",
        "tempo": "A stretch can change such labels, so expect a narrow safe range. Warps are not "
        "tried.",
        None: "So warps count against no model, unless you pass --cue order.",
    }[study.cue]
    if study.given and study.given != study.found:
        return f"The labels of {name} seem to {found}. You said {study.given}. {follows}"
    return f"The labels of {name} {found}. {follows}"
