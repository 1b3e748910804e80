"""Time zones as people type them."""

from functools import cache
from zoneinfo import available_timezones


@cache
def _zones() -> dict[str, str]:
    # A bare `EST` is a fixed offset, an hour out for half the year.
    return {name.casefold(): name for name in available_timezones() if "/" in name or name == "UTC"}


def zone_name(typed: str) -> str:
    """The zone's proper name. Raises `ValueError` if there is none."""
    if name := _zones().get(typed.casefold().replace(" ", "_")):
        return name
    raise ValueError(f"`{typed}` is not a time zone. Name a city, as in America/New_York")
