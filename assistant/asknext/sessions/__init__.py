"""Sessions as they are kept, the commands that change them, and the views that people get of them."""
