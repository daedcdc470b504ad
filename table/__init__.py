"""The game and everything that keeps it: rules, content, saves, the controller and the virtual table."""
