"""What the engine works on: a compiled pool, what it has learned, and a wave of sessions at one moment."""
