"""What `grader.export()` does. `export.py` lists the steps."""
