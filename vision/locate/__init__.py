"""Finding a scenario's map in a picture, with no help from the players."""
