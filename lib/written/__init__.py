"""Finding the written answers in a notebook, for the export's list and for the marker alike."""
