"""A small virtual board on which tests move figures, as hands would."""

from dataclasses import replace

from table.virtual.board_picture import PLASTIC, BoardPicture, Door, Miniature, Token, slot
from vision.board.calibration import Calibration, suggested_points
from vision.board.hypotheses import guild_of
from vision.board.tracker import Tracker

# Three tiles in an L, so that one corner of the grid has no tile.
SPACES = {(col, row) for col in range(6) for row in range(6) if col < 3 or row >= 3}
WALLS = [((0, 0), (1, 0)), ((0, 0), (0, 1)), ((4, 5), (5, 5)), ((5, 4), (5, 5))]
START = {"blue-1": (0, 0), "red-1": (1, 3), "green-1": (5, 5), "orc-1": (2, 1), "goblin-1": (4, 3)}


class Table:
    def __init__(self, figures=START, seed=0, paints=None):
        self.paints = paints or {}
        self.view = BoardPicture(SPACES, WALLS, size=(560, 520), seed=seed)
        self.doors = [Door(WALLS[1]), Door(WALLS[2])]
        self.tokens = [Token(slot((1, 1), 2), "quest"), Token(slot((3, 4), 3), "?")]
        self.figures = {}
        self.empty = self.picture()
        for name, space in figures.items():
            self.put(name, space)
        self.tracker = Tracker(self.calibration(), SPACES, self.picture(), figures, self.empty)

    def calibration(self):
        taps = {point: self.view.pixel_of(point) for point in suggested_points(SPACES)}
        return Calibration.from_points(taps, self.view.size)

    def lay(self):
        """Tells the tracker of the doors and tokens."""
        spaces = [(int(token.at[0]), int(token.at[1])) for token in self.tokens]
        self.tracker.lay({door.between: door.open for door in self.doors}, spaces)
        return self

    def put(self, name, space):
        self.figures.pop(name, None)
        paint = self.paints.get(name, PLASTIC)
        taken = {figure.at for figure in self.figures.values()}
        at = next(slot(space, n) for n in range(4) if slot(space, n) not in taken)
        self.figures[name] = Miniature(at, guild_of(name), turn=sum(space) + len(name), paint=paint)

    def change(self, name, **how):
        self.figures[name] = replace(self.figures[name], **how)

    def picture(self, hand=None, finger=None):
        return self.view.draw(self.figures.values(), self.doors, self.tokens, hand, finger=finger)

    def look(self, hints=None, hand=None):
        return self.tracker.see(self.picture(hand), hints)
