"""A built assignment as files."""
