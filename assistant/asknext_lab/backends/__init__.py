"""What simulated people talk to: the engine in this process, or a running service."""
