from tgbench_papers.starts import Starts, Trained


def scripted(*results):
    """Nets numbered from 0, each with its (error, fitted); and the seeds that they were given."""
    seeds = []

    def begin(seed):
        seeds.append(seed)
        return Trained(len(seeds) - 1, *results[len(seeds) - 1])

    return begin, seeds


def test_the_lower_error_of_two_starts_is_kept():
    begin, seeds = scripted((2, True), (1, True), (0, True))
    assert Starts().best(0, begin).net == 1
    assert len(set(seeds)) == 2


def test_a_start_that_fits_beats_a_lower_error():
    begin, _ = scripted((1, False), (2, True))
    assert Starts().best(0, begin).net == 1


def test_the_better_misfit_goes_on_before_a_new_attempt():
    begin, seeds = scripted((2, False), (1, False))
    best = Starts().best(0, begin, go_on=lambda trained: Trained(trained.net, 0.5, True))
    assert (best, len(seeds)) == (Trained(1, 0.5, True), 2)


def test_attempts_end_and_the_misfit_says_so():
    begin, seeds = scripted((4, False), (3, False), (1, False), (2, False), (0, True))
    assert Starts(attempts=2).best(0, begin) == Trained(2, 1, False)
    assert len(set(seeds)) == 4
