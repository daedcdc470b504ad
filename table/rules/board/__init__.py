"""The board: its spaces, the ways across it, and the tokens and monsters that turn up on it."""
