"""The players keep the real figures where their own game has them, more or less."""

from collections import Counter

from table.evidence.pieces import places
from table.rules.game import Game
from table.rules.state import Figure
from table.virtual import hands
from table.virtual.hands import Act
from table.virtual.world import Piece, Tabletop, tokens_of
from ui.virtual.habits import Habits

NEVER = 10**6


class Figures:
    def __init__(self, top: Tabletop, habits: Habits) -> None:
        self._top, self._habits = top, habits
        self._pieces: dict[str, Piece] = {}
        self._left: dict[
            str, int
        ] = {}  # a dead monster that stands, or a living one that is off: until which turn
        self.missed: set[str] = set()  # spaces where the table has said that a figure is missing
        self._put_off: dict[str, int] = {}  # a door or a space's tokens: until which turn
        self._dying: set[str] = set()
        self._wounds: dict[str, int] = {}
        self._slips: set[str] = set()  # wounded monsters that they take for dead

    def set_up(self, game: Game) -> None:
        self._pieces = {each.id: self._top.put(each.kind, "", each.space) for each in game.referee.on_board()}

    def stands(self, figure: str) -> bool:
        return figure in self._pieces

    def carry(self, figure: Figure, space: str) -> Act:
        crowd = [key for key, piece in self._pieces.items() if piece.space == space and key != figure.id]
        for dead in [key for key in crowd if key in self._left][: max(0, len(crowd) - 1)]:
            del self._left[dead]  # it is in the way
            yield from hands.carry(self._top, self._pieces.pop(dead), "", "", "")
        piece = self._pieces.pop(figure.id, None)
        self._left.pop(figure.id, None)
        if put := (yield from hands.carry(self._top, piece, figure.kind, figure.guild, space)):
            self._pieces[figure.id] = put

    def tidy(self, game: Game, strictly: bool = False) -> Act:
        """Removes the dead, and brings on the spawned."""
        if game.state.phase not in ("set_up", "turn"):
            return
        wanted, turn = places(game), game.state.scene.turn
        for figure in sorted(game.state.figures.values(), key=lambda each: each.id in wanted):
            piece, space = self._pieces.get(figure.id), wanted.get(figure.id, "")
            if not figure.guild and not strictly:
                space = self._as_they_like(game, figure, piece, space)
            put_off = (
                self._left.get(figure.id, 0) > turn and space not in self.missed and not (piece and space)
            )
            if (piece.space if piece else "") != space and (strictly or not put_off):
                yield from self.carry(figure, space)
                yield 0.8
            if not piece and figure.id in self._left and not wanted.get(figure.id):
                del self._left[figure.id]
        self.missed.clear()
        self._top.lay_down_the_dazed(game.referee)
        yield from self._tidy_cardboard(game, strictly)

    def _tidy_cardboard(self, game: Game, strictly: bool) -> Act:
        top, turn, tokens = self._top, game.state.scene.turn, tokens_of(game.referee)
        doors = [door for door, is_open in game.state.scene.open_doors.items() if top.doors[door] != is_open]
        differing = (Counter(tokens) - Counter(top.tokens)) + (Counter(top.tokens) - Counter(tokens))
        due = [*doors, *dict.fromkeys(space for space, _ in differing)]
        self._put_off = {each: until for each, until in self._put_off.items() if each in due}
        for each in due:
            if each not in self._put_off and not strictly:
                late = self._habits("turn_door_late" if each in doors else "take_token_late")
                self._put_off[each] = turn + 2 * late
            if strictly or self._put_off[each] <= turn:
                self._put_off.pop(each, None)
                there = [token for token in tokens if token[0] == each]
                yield from hands.turn_door(top, each) if each in doors else hands.put_tokens(top, each, there)
                yield 0.8

    def turn_door(self, door: str, game: Game) -> Act:
        """Just before their game has it turned."""
        if self._top.doors[door] == game.state.scene.open_doors[door]:
            yield from hands.turn_door(self._top, door)

    def leave_door(self, door: str, until: int) -> None:
        self._put_off[door] = until

    def piece(self, figure: str) -> Piece | None:
        return self._pieces.get(figure)

    def _as_they_like(self, game: Game, monster: Figure, piece: Piece | None, space: str) -> str:
        """Where a monster's figure goes: they are slapdash about the dead and the nearly dead."""
        key, turn, dying = monster.id, game.state.scene.turn, monster.id in game.referee.turn.dying
        hurt, self._wounds[key] = monster.wounds > self._wounds.get(key, 0), monster.wounds
        if dying and key not in self._dying:
            self._dying.add(key)
            if piece and self._habits("take_dead_off_early"):
                return ""
        elif not dying:
            self._dying.discard(key)
        if dying and not piece:
            return ""
        if piece and not space and key not in self._left:
            if self._habits("take_dead_off_late"):
                self._left[key] = turn + 2
            elif self._habits("leave_dead_standing"):
                self._left[key] = NEVER
        elif piece and space and hurt and not dying and self._habits("take_survivor_off"):
            self._slips.add(key)
        return space

    def take_off_survivors(self, game: Game) -> Act:
        """At a turn's end. They notice by themselves after two more turns."""
        for key in sorted(self._slips):
            if key in self._pieces and game.state.phase == "turn" and game.state.figures[key].space:
                yield from self.carry(game.state.figures[key], "")
                self._left[key] = game.state.scene.turn + 2
        self._slips.clear()
