"""The files that users keep, and the version that each carries."""
