"""Word Duel at a table."""
