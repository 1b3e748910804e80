"""Random numbers from an assignment's seed. A hash stands between the seed and any handout."""

import hashlib
import string

import numpy as np


def generator(seed: int, *purpose: object) -> np.random.Generator:
    digest = hashlib.sha256(repr((seed, *purpose)).encode()).digest()
    return np.random.default_rng(int.from_bytes(digest))


def split_seed(seed: int, variant: str) -> int:
    return int(generator(seed, variant, "split").integers(1_000_000))


def shuffled_letters(seed: int, variant: str, choice: str, count: int) -> str:
    """A letter for each of a choice's options."""
    order = generator(seed, variant, choice).permutation(count)
    return "".join(string.ascii_uppercase[place] for place in np.argsort(order))
