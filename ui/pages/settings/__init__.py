"""The settings, and the wizards for cameras, dice and lights."""
