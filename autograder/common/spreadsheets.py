"""Keeping people's text as text in the CSV files that we write."""


def as_text(text: str) -> str:
    """One line that a spreadsheet won't run as a formula, even if it splits at semicolons."""
    parts = " ".join(text.split()).split(";")
    return ";".join(
        f"'{part}" if part.lstrip(' "').startswith(tuple("=+-@")) else part for part in parts
    )
