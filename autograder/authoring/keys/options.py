"""Telling which of a choice's options is which, after its author has edited them."""

from difflib import SequenceMatcher
from itertools import product

from autograder.formats.issued import Options

ALIKE = 0.6  # from this likeness on, two texts are taken for wordings of one option


class Unpaired(Exception):
    """The argument says why the options can't be paired."""


def former_positions(before: Options, now: Options) -> list[int]:
    """For each of `now.all`, its position in `before.all`.

    An unchanged text is the same option, even if it has become right or wrong. A reworded one
    is the most alike of those that are left, or else the next in order.
    """
    old, new = before.all, now.all
    if len(old) != len(new):
        raise Unpaired(f"had {len(old)} options, and now has {len(new)}")
    paired = {i: old.index(text) for i, text in enumerate(new) if text in old}

    def likeness(pair: tuple[int, int]) -> float:
        ratio = SequenceMatcher(None, new[pair[0]], old[pair[1]]).ratio()
        return ratio if ratio >= ALIKE else 0

    def changes_side(pair: tuple[int, int]) -> bool:
        return (pair[0] < len(now.right)) != (pair[1] < len(before.right))

    pairs = product(range(len(new)), range(len(old)))
    for i, j in sorted(pairs, key=lambda pair: (-likeness(pair), changes_side(pair))):
        if i not in paired and j not in paired.values():
            if changes_side((i, j)):
                raise Unpaired(
                    f'has the reworded option "{new[i]}", which may also have changed between '
                    "right and wrong. Make those two changes in two builds"
                )
            paired[i] = j
    return [paired[i] for i in range(len(new))]
