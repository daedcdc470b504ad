"""The board as a source: from frames to the pieces that have moved."""
