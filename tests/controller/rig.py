"""The controller at a virtual table, with the test's own hands."""

from table.controller import commands
from table.rules import answers as a
from table.rules.state import kind_of
from table.virtual import hands
from tests.ui.scenes import first_turn
from ui.virtual.evening import TICK, Evening


class Hands:
    """District of Hammers with blue to play. Diva stands on `diva`, the others where they started."""

    def __init__(self, diva="D1", **options):
        state = first_turn(**options)
        places = {
            "diva": diva,
            "greensleeves": "E1",
            "maya": "F1",
            "grom": "E9",
            "scarlet": "D9",
            "wisp": "F9",
        }
        for hero, space in places.items():
            state.figures[hero].space = space
        self.evening = Evening(state, seed=1, calibrated=True)
        self.table, self.top, self.wled = self.evening.table, self.evening.top, self.evening.wled
        self.top.lay_tiles(self.game.referee)
        self.table._rig.keep_empty_board(
            state.scene.scenario, self.top.board_picture(), self.top.calibration()
        )
        for figure in self.game.referee.on_board():
            self.top.put(figure.kind, figure.guild, figure.space)
        self.top.lay_cardboard(self.game.referee)
        self.wait(1.5)
        assert (self.view.tracking, self.view.doubt, self.view.chores) == ("watching", None, ())

    @property
    def view(self):
        return self.table.view

    @property
    def game(self):
        return self.view.game

    @property
    def question(self):
        return self.game.question

    def space_of(self, figure):
        return self.game.state.figures[figure].space

    def wait(self, seconds):
        for _ in range(round(seconds / TICK)):
            self.evening.pass_time()

    def act(self, steps):
        for seconds in steps:
            self.wait(seconds)
        self.wait(1)

    def carry(self, figure, space, origin=""):
        guild = self.game.state.figures[figure].guild
        self.act(hands.carry(self.top, self.top.find(figure, origin), kind_of(figure), guild, space))

    def throw(self, *faces):
        self.act(hands.pick_up(self.top, self.top.dice))
        self.act(hands.throw(self.top, faces))

    def send(self, command):
        self.table.send(command).result()
        self.wait(TICK)

    def touch(self, answer: a.Answer):
        self.send(commands.Reply(answer, self.game.question_id))

    def settle(self, kind, doubt=None):
        doubt = doubt or self.view.doubt
        self.send(commands.Settle(doubt.id, [option.kind for option in doubt.options].index(kind)))
