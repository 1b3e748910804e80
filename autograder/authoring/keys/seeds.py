"""Random numbers from an assignment's seed. A hash stands between the seed and any handout."""

import hashlib

import numpy as np


def generator(seed: int, *purpose: object) -> np.random.Generator:
    digest = hashlib.sha256(repr((seed, *purpose)).encode()).digest()
    return np.random.default_rng(int.from_bytes(digest))
