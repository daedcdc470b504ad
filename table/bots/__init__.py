"""Players that the table can be: rivals, the monsters, and the bots of `simulate`."""
