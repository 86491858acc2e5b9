"""Keeping pools, sessions and users in a store. No other code knows keys, logs or locks."""
