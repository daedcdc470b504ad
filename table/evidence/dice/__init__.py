"""The tray as a source: from frames to the dice that have landed."""
