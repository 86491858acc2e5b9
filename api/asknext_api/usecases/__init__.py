"""What the service does. A `user` is a user key, and a `caller` of None is the admin."""
