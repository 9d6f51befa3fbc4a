"""What the commits did."""
