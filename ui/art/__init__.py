"""Colours, type, icons and the map's floor: what makes every front end look like the same game."""
