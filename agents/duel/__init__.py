"""Word Duel's bots, and its judge and narrator."""
