"""A real roll is several throws: from what lies in the tray to answers. docs/rolls.md has the rules."""

from table.rolls.camera import Look, TrayCamera
from table.rolls.follower import Doubt, Follower, Throw, Unasked
from table.rolls.tray import Seen

__all__ = ["Doubt", "Follower", "Look", "Seen", "Throw", "TrayCamera", "Unasked"]
