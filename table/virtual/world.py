"""The things on the virtual table, and what its two cameras see of them."""

import math
from dataclasses import dataclass, replace
from random import Random

from table.content.drawing import position
from table.rules.referee import Referee
from table.rules.state import kind_of
from table.virtual.board_picture import BoardPicture, Door, Miniature, Token, slot
from table.virtual.tray_picture import LyingDie, TrayPicture
from vision.board.calibration import Calibration, Point
from vision.pictures import Picture

FRAME = {(column, row) for column in range(9) for row in range(9)}  # the most that the camera takes in
SEATS = ((4.5, 12.0), (-3.0, 4.5), (4.5, -3.0), (12.0, 4.5))


@dataclass(eq=False)
class Piece:
    kind: str  # a hero, or a kind of monster
    space: str
    corner: int
    look: Miniature


class Tabletop:
    def __init__(self, seed: int) -> None:
        self.pieces: list[Piece] = []
        self.dice: list[LyingDie] = []
        self.tray = TrayPicture()
        self._rng = Random(seed)
        self._board = BoardPicture(FRAME)
        self.doors: dict[str, bool] = {}  # whether each is open
        self.tokens: list[tuple[str, str]] = []  # the space and kind of each
        self._portals: list[str] = []
        self._finger: Point | None = None
        self._over_board: Point | None = None
        self._over_tray: Point | None = None
        self._arm: Point | None = None
        self._drawn: dict[str, tuple[object, Picture]] = {}
        self._bumps = 0

    def calibration(self) -> Calibration:
        """From the four corners that a person would touch."""
        corners = {corner: self._board.pixel_of(corner) for corner in ((0, 0), (9, 0), (9, 9), (0, 9))}
        return Calibration.from_points(corners, self._board.size)

    # The board

    def lay_tiles(self, r: Referee) -> None:
        plan = r.board.plan
        walls = [_sides(wall) for wall in plan.walls]
        spaces = {position(space) for space in (*plan.spaces, *plan.blocked)}
        self._board = BoardPicture(spaces, walls, seed=self._rng.randrange(1000), grid=(9, 9))
        self.pieces, self.doors, self.tokens, self._portals = [], {}, [], []
        self._bumps += 1

    def lay_cardboard(self, r: Referee) -> None:
        """Doors, tokens and portals, as this game has them."""
        self.doors = dict(r.scene.open_doors)
        self.tokens = tokens_of(r)
        self._portals = [space for at in r.portals().values() for space in at]

    def turn_map(self, quarters: int) -> None:
        self._board.bump(self._rng.uniform(-0.2, 0.2), self._rng.uniform(-0.1, 0.1), 90 * quarters)
        self._bumps += 1

    def pixel_of(self, space: str) -> Point:
        column, row = position(space)
        return self._board.pixel_of((column + 0.5, row + 0.5))

    def lay_down_the_dazed(self, r: Referee) -> None:
        for piece in self.pieces:
            dazed = any(f.dazed and f.kind == piece.kind for f in r.at[piece.space])
            piece.look = replace(piece.look, lying=dazed)

    def find(self, figure: str, space: str = "") -> Piece | None:
        alike = (piece for piece in self.pieces if piece.kind == kind_of(figure))
        return next((piece for piece in alike if space in ("", piece.space)), None)

    def lift(self, piece: Piece) -> None:
        self.pieces.remove(piece)

    def put(self, kind: str, guild: str, space: str) -> Piece:
        taken = {piece.corner for piece in self.pieces if piece.space == space}
        corner = min({0, 1, 2, 3} - taken, default=0)
        look = Miniature(self._about(space, corner, 0.03), guild or None, self._rng.uniform(0, math.tau))
        self.pieces.append(Piece(kind, space, corner, look))
        return self.pieces[-1]

    def nudge(self, piece: Piece) -> None:
        at = self._about(piece.space, piece.corner, 0.07)
        piece.look = replace(piece.look, at=at, turn=piece.look.turn + self._rng.uniform(-1, 1))

    def bump(self) -> None:
        self._board.bump(*(self._rng.uniform(-reach, reach) for reach in (0.12, 0.12, 0.8)))
        self._bumps += 1

    def reach_for(self, space: str | None) -> None:
        self._over_board = self._about(space, 0, 0.2) if space else None

    def point_at(self, what: Piece | str | None, seat: int = 0) -> None:
        """At a figure or a space, never quite exactly, with an arm that comes from a seat's side."""
        self._finger = self._board.seat = None
        if what is not None:
            x, y = what.look.at if isinstance(what, Piece) else (at + 0.5 for at in position(what))
            self._finger = x + self._rng.uniform(-0.08, 0.08), y + self._rng.uniform(-0.08, 0.08)
            self._board.seat = SEATS[seat]

    def lean_on(self, space: str | None) -> None:
        """An arm that stays over the board whenever no hand is at work there."""
        self._arm = self._about(space, 0, 0.2) if space else None

    def _about(self, space: str, corner: int, spread: float) -> Point:
        x, y = slot(position(space), corner)
        return x + self._rng.uniform(-spread, spread), y + self._rng.uniform(-spread, spread)

    def board_picture(self) -> Picture:
        figures, hand = [piece.look for piece in self.pieces], self._over_board or self._arm
        scene = figures, dict(self.doors), list(self.tokens), hand, self._finger, self._bumps
        if "board" not in self._drawn or self._drawn["board"][0] != scene:
            doors = [Door(_sides(edge), is_open) for edge, is_open in self.doors.items()]
            tokens = [
                Token(slot(position(at), 2), kind.replace("face_down", "?")) for at, kind in self.tokens
            ]
            tokens += [Token(slot(position(space), 3), "portal") for space in self._portals]
            self._drawn["board"] = scene, self._board.draw(figures, doors, tokens, hand, finger=self._finger)
        return self._drawn["board"][1]

    # The tray

    def reach_into_tray(self, reaching: bool) -> None:
        wide, high = self.tray.size
        self._over_tray = (
            (self._rng.uniform(0.3, 0.7) * wide, self._rng.uniform(0.4, 0.7) * high) if reaching else None
        )

    def landing(self, face: str, beside: list[LyingDie]) -> LyingDie:
        left, top, wide, high = self.tray.floor
        while True:
            x, y = left + self._rng.uniform(0, wide), top + self._rng.uniform(0, high)
            if all(math.dist((x, y), (die.x, die.y)) > 1.45 * self.tray.die for die in beside):
                return LyingDie(face, x, y, self._rng.uniform(0, 360))

    def tray_picture(self) -> Picture:
        scene = list(self.dice), self._over_tray
        if "tray" not in self._drawn or self._drawn["tray"][0] != scene:
            self._drawn["tray"] = scene, self.tray.draw(self.dice, self._over_tray)
        return self._drawn["tray"][1]


def tokens_of(r: Referee) -> list[tuple[str, str]]:
    return [(token.space, token.kind) for token in r.scene.tokens if token.space]


def _sides(edge: str) -> tuple[tuple[int, int], tuple[int, int]]:
    one, other = edge.split("|")
    return position(one), position(other)
