"""The settings, and the wizards that find the cameras, the grid, the dice and the LEDs."""
