from .invariance import assert_invariant as assert_invariant
from .runner import CheckResult as CheckResult
from .runner import check as check
from .runner import run_checks as run_checks
from .searching import sequences as sequences
