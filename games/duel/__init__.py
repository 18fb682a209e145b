"""Word Duel: two wizards build spells from ten words each."""
