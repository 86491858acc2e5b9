"""From a scenario to its runs."""
