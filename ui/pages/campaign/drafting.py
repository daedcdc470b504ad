"""Drafts, the shop, and draws made by hand."""

from functools import partial

from table import chance
from table.rules.answers import PickMany
from table.rules.questions import Draft, Draw, Shop
from table.rules.rulebook import Refused
from ui.i18n import _
from ui.pages.board import board_map
from ui.pages.build import (
    Button,
    Column,
    Grid,
    Pager,
    Row,
    Tile,
)
from ui.pages.cards import CardTile
from ui.pages.lookup.alphabet import Alphabet
from ui.pages.lookup.sheets import GuildSheet
from ui.pages.parts import (
    Die,
    Emblem,
    Mark,
    Part,
    Space,
    Stat,
    Text,
)
from ui.pages.screen import Screen
from ui.pages.viewer import Viewer

TWO_LEAVES = 12  # of large cards


class _Picking(Screen):
    """Cards to pick from, behind a curtain if another person could see them."""

    def __init__(self, viewer: Viewer, question: Draft | Shop) -> None:
        super().__init__(viewer)
        self.asked, self.who = question, question.who
        people = sum(not guild.player.rival for guild in viewer.referee.state.guilds.values())
        shared = viewer.kind == "table" or len(viewer.guilds.intersection(viewer.referee.state.guilds)) > 1
        self.hidden = question.secret and people > 1 and shared
        self.picked: list[int] = []  # places in the hand, which may hold a card twice
        heroes = {key: viewer.words.title(key) for key in question.hand if key in viewer.words.content.heroes}
        self.alphabet = None
        if len(heroes) > TWO_LEAVES:
            self.alphabet = Alphabet(viewer, heroes, lambda hero: self._tile(question.hand.index(hero)))

    @property
    def cards(self) -> tuple[str, ...]:
        return tuple(self.asked.hand[place] for place in self.picked)

    def build(self) -> Part:
        viewer, guild = self.viewer, self.asked.who
        if self.hidden:
            text = _("Pass the screen to {player}").format(player=viewer.words.player(guild))
            look = Button(_("Show my cards"), self._reveal, "eye", "primary", name="reveal")
            body = Column(
                Space(),
                Emblem(guild, 150),
                Text(text, "title", align="center", height=80, shorten=True),
                Space(),
            )
            return self.page(_("Secret pick"), body, look, back=False, guild=guild)
        places = range(len(self.asked.hand))
        hand = (
            self.alphabet.build()
            if self.alphabet
            else Pager(places, self._tile, self.bookmark("hand"), columns=3, row_height=160, rows=2)
        )
        title = f"{viewer.words.player(guild)}: {viewer.words.prompt(self.asked)}"
        own = Button(_("My guild"), lambda: viewer.open(GuildSheet(viewer, guild)), "cards", width=190)
        return self.page(
            title, hand, own if viewer.referee.state.sheet else None, *self.actions(), back=False, guild=guild
        )

    def actions(self) -> list[Part | None]:
        raise NotImplementedError

    def toggle(self, place: int) -> None:
        self.picked = [each for each in self.picked if each != place] + [place] * (place not in self.picked)

    def submit(self) -> None:
        self.viewer.answer(PickMany(self.cards))

    def _reveal(self) -> None:
        self.change(hidden=False)()
        self.viewer.hold_taps()

    def _tile(self, place: int) -> Part:
        return CardTile(
            self.viewer,
            self.asked.hand[place],
            price=bool(self.viewer.referee.state.sheet),
            on_tap=partial(self.toggle, place),
            chosen=place in self.picked,
            name=f"pick:{place}",
        )


class DraftScreen(_Picking):
    def __init__(self, viewer: Viewer, question: Draft) -> None:
        super().__init__(viewer, question)
        self.question = question

    def toggle(self, place: int) -> None:
        super().toggle(place)
        self.picked = self.picked[-self.question.keep :]
        if self.question.keep == 1:
            self.submit()

    def actions(self) -> list[Part | None]:
        question, state = self.question, self.viewer.referee.state
        kept = ", ".join(
            map(self.viewer.words.title, (*question.kept, *(self.cards if self.alphabet else ())))
        )
        label = _("Keep these") + f" ({len(self.picked)}/{question.keep})"
        keep = Button(
            label,
            self.submit,
            "check",
            "primary",
            enabled=len(self.picked) == question.keep,
            width=250,
            name="keep",
        )
        return [
            Stat("coin", state.guilds[question.who].coins, "gold", "prompt") if state.sheet else None,
            Text(_("Yours: {cards}").format(cards=kept) if kept else "", "small", shorten=True),
            keep if question.keep > 1 else None,
        ]


class ShopScreen(_Picking):
    def __init__(self, viewer: Viewer, question: Shop) -> None:
        super().__init__(viewer, question)
        self.question = question

    def toggle(self, place: int) -> None:
        super().toggle(place)
        try:
            self.viewer.check(PickMany(self.cards))
        except Refused as refused:
            super().toggle(place)
            self.viewer.refuse(refused)

    def actions(self) -> list[Part | None]:
        left = self.question.coins - sum(self.viewer.referee.content.cards[card].cost for card in self.cards)
        label = _("Buy") if self.picked else _("Buy nothing")
        return [
            Stat("coin", left, "gold", "prompt"),
            Text(_("left. Only 1 can be saved."), "small"),
            Button(label, self.submit, "check", "primary" if self.picked else "plain", width=250, name="buy"),
        ]


class DrawScreen(Screen):
    """What the players drew: one tap for each place, and none for the last that is left."""

    def __init__(self, viewer: Viewer, question: Draw) -> None:
        super().__init__(viewer)
        self.question = question
        self.drawn: list[str] = []

    def build(self) -> Part:
        viewer, question = self.viewer, self.question
        title = viewer.words.prompt(question)
        place = question.places[len(self.drawn)] if question.places else ""
        asks = {
            "areas": _("Which guild starts in the marked area?"),
            "spawn_tokens": _("Which token lies on the marked space?"),
        }
        text = Text(asks.get(question.why, ""), "prompt", align="center", height=50)
        options = Grid(
            *(self._tile(option) for option in question.deck if option not in self.drawn), columns=3, rows=2
        )
        draw = Button(
            _("Draw for us"), lambda: viewer.answer(chance.draw(question, viewer.random)), "dice", name="draw"
        )
        again = Button(_("Start again"), self.change(drawn=[]), "undo") if self.drawn else None
        body: Part = Column(text, options)
        if place and viewer.referee.scene.scenario:
            spaces = viewer.referee.board.plan.start.get(place, (place,))
            marks = dict.fromkeys(spaces, Mark("point", icon="question"))
            body = Row(board_map(viewer, viewer.referee, ("doors",), marks, width=340), body, role="columns")
        return self.page(title, body, again, draw, back=False)

    def _tile(self, option: str) -> Part:
        pick = partial(self._pick, option)
        if self.question.why == "spawn_tokens":
            dice = (Die("attack-crit" if face == "crit" else face, 56) for face in option.split("+"))
            return Tile(Row(Space(), *dice, Space()), on_tap=pick, name=f"option:{option}")
        name = Text(self.viewer.words.player(option), "bold", align="center", shorten=True, height=40)
        return Tile(Emblem(option, None), name, on_tap=pick, look=option, name=f"option:{option}")

    def _pick(self, option: str) -> None:
        drawn = [*self.drawn, option]
        left = [each for each in self.question.deck if each not in drawn]
        drawn += left if len(left) == 1 else []
        if len(drawn) >= self.question.count:
            self.viewer.answer(PickMany(tuple(drawn[: self.question.count])))
        else:
            self.change(drawn=drawn)()
            self.viewer.hold_taps()
