"""The play screen, and how each of its questions is asked."""
