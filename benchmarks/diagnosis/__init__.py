"""Finding the cause: accuracy and honesty on public case tables, planning ahead, and cost by size."""
