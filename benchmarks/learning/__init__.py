"""How fast ratings teach."""
