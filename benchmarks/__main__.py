"""python -m benchmarks [NAME...]: print a Markdown table for each benchmark."""

import importlib
import os
import sys
import warnings

from tabulate import tabulate

PEERS = ("elman", "rbptt", "dtw", "hmm", "tempo_speed", "short_jobs", "reading")
NAMES = (*PEERS, "runs", "harness", "share", "commands", "calls", "models", "coverage")

# Before numpy, torch and JAX load: every side gets one thread.
for library in ("OMP", "OPENBLAS", "MKL", "NUMBA"):
    os.environ[f"{library}_NUM_THREADS"] = "1"
os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false intra_op_parallelism_threads=1"

warnings.simplefilter("ignore")  # the peers have much to say

for name in sys.argv[1:] or NAMES:
    module = importlib.import_module(f"benchmarks.{name}")
    table = tabulate(list(module.rows()), "keys", "github", disable_numparse=True)
    print(f"{(module.__doc__ or '').splitlines()[0]}\n\n{table}\n", flush=True)
