"""The compiled bots and the network for the bidding game."""
