"""The table's voice: a front end that follows the views, as the screen does, and needs no screen."""
