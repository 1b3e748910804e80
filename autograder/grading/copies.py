"""Which copy of a student's work counts, when they are found in more than one place.

A copy that is new to the results folder replaces the one before it. A copy that has been replaced
does not come back by being graded again. In every list here, the last copy is the one that counts.
"""

from datetime import datetime

from autograder.formats.records import Copy, Identity


def is_superseded(new: Copy, copies: list[Copy]) -> bool:
    """Whether the copy that counts is known to be later than `new`."""
    current = copies[-1]
    if new.origin == current.origin or new.digest == current.digest:
        return False
    return any(new.digest == copy.digest or _is_earlier(new, copy) for copy in copies)


def _is_earlier(new: Copy, other: Copy) -> bool:
    times = (new.identity.submitted_at, other.identity.submitted_at)
    if new.identity.lms != other.identity.lms or not all(times):
        return False
    mine, theirs = (datetime.fromisoformat(time).timestamp() for time in times)
    return mine < theirs


def counting(new: Copy, copies: list[Copy]) -> list[Copy]:
    """The student's copies once `new` counts."""
    return [*(copy for copy in copies if not _is_repeat(new, copy)), new]


def passed_over(new: Copy, copies: list[Copy]) -> list[Copy]:
    """The student's copies once `new` has been seen, but does not count."""
    if any(_is_repeat(new, copy) for copy in copies):
        return [new if _is_repeat(new, copy) else copy for copy in copies]
    return [new, *copies]


def _is_repeat(new: Copy, copy: Copy) -> bool:
    """The same bytes in a plain file are no repeat of an LMS's copy, which says whose they are."""
    return new.digest == copy.digest and new.identity.lms == copy.identity.lms


def replaced(copies: list[Copy]) -> Copy | None:
    """The copy from elsewhere that the last one replaced. A resubmission in the LMS is no news."""
    current = copies[-1]
    for copy in reversed(copies):
        if copy.origin != current.origin and not (copy.identity.lms and current.identity.lms):
            return copy if copy.digest != current.digest else None
    return None


def identity_of(copies: list[Copy]) -> Identity:
    """A plain file says nothing of its student, so it takes the name, ids and time from the LMS."""
    current = copies[-1]
    from_lms = [copy.identity for copy in copies if copy.identity.lms]
    flags = list(current.identity.flags)
    if earlier := replaced(copies):
        flags.append(f"The copy in {current.place} replaces the one in {earlier.place}.")
    identity = from_lms[-1] if from_lms else current.identity
    return identity.model_copy(update={"source": current.identity.source, "flags": flags})
