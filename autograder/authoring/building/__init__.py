"""From a plan to an assignment in memory."""
