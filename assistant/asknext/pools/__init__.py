"""What an author wrote: its shape, its rules, its revisions, and its questions as arrays."""
