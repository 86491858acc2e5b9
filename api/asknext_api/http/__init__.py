"""The HTTP interface: routes, who may call them, their errors, and their description."""
