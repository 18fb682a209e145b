"""The bidding game at a table."""
