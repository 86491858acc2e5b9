"""What the service does. Each use case loads from the store, takes a step of the engine, and commits once."""
