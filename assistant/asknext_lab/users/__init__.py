"""Simulated people: who comes when, what they find useful, and how they behave."""
