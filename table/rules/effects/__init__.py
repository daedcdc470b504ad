"""What cards, abilities, curses and tokens do."""
