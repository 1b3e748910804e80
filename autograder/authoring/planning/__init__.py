"""From an assignment file to the plan of what to build."""
