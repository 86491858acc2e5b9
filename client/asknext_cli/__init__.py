"""The `asknext` command and its terminal chat."""
