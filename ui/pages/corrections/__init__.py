"""Setting the game straight."""
