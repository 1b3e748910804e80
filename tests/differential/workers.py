"""Sharing the comparison among processes, each with its own kernels and its own judge."""

import multiprocessing
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor

from tests.differential.compare import compare
from tests.differential.course import course
from tests.differential.real_run import Jupyter


def run_share(batches, cache):
    """One worker's findings. `batches` holds a course and its submissions, for each lab."""
    findings = []
    with Jupyter(cache) as jupyter:
        for lab, pairs in batches:
            for done, found in enumerate(compare(lab, pairs, jupyter), start=1):
                findings += found
                if done % 100 == 0 or done == len(pairs):
                    print(f"{lab.name}: {done} of {len(pairs)}", file=sys.stderr)
    return findings


def run_all(pairs, workers, cache):
    shares = [defaultdict(list) for _ in range(workers)]
    for turn, pair in enumerate(sorted(pairs, key=lambda pair: pair[0].lab)):
        shares[turn % workers][pair[0].lab].append(pair)
    batches = [[(course(lab), own) for lab, own in share.items()] for share in shares]
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool:
        results = pool.map(run_share, batches, [cache] * workers)
        return sorted((found for share in results for found in share), key=lambda f: f.number)
