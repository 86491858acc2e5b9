"""What runs measured, and the reports made of that."""
