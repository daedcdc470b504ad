"""What is one tap away: a guild's heroes and cards, the quests, and whatever is in a space."""

from functools import partial

from table.rules.campaign import quests
from table.rules.combat.damage import SPAWN_TILE_PLACES
from table.rules.referee import Referee
from table.rules.state import Figure
from ui.art.theme import EMBLEM
from ui.i18n import _
from ui.pages.board import board_map
from ui.pages.build import Button, Column, Listing, Pager, Panel, Row, Tile, badge
from ui.pages.cards import CardTile, portrait
from ui.pages.lookup.figures import numbers
from ui.pages.parts import FIT, Die, Emblem, Icon, Mark, Part, Space, Stat, Text
from ui.pages.screen import Dialog, Screen
from ui.pages.viewer import Viewer


def describe(viewer: Viewer, key: str) -> None:
    viewer.tell(viewer.words.name(key), viewer.words.describe(key) or _("No special ability."))


def belongings(viewer: Viewer, hero: Figure) -> list[Part]:
    things = [(held.card, held.exhausted) for held in hero.cards]
    things += [(hero.curse, False)] if hero.curse else []
    things += [(token.card or token.kind, False) for token in viewer.referee.tokens_of(hero)]
    things += dict.fromkeys(
        (mark.source, False) for mark in viewer.referee.marks_on(hero) if mark.owner != hero.id
    )
    return [
        CardTile(viewer, key, exhausted, on_tap=partial(describe, viewer, key)) for key, exhausted in things
    ]


def heading(viewer: Viewer, figure: Figure) -> Part:
    referee = viewer.referee
    deaths = Stat("skull", figure.deaths) if figure.deaths and figure.space else None
    spent = Icon("hourglass", 17) if figure.exhausted else None
    about = Column(
        Text(viewer.words.name(figure.id), "heading", shorten=True),
        Row(*numbers(referee, figure, every=True), deaths, spent, Space(), height=20),
        gap=0,
    )
    row = Row(portrait(viewer, figure.id, 46), about)
    return Tile(row, on_tap=partial(describe, viewer, figure.kind), look="dark", height=58, name=figure.id)


class GuildSheet(Screen):
    def __init__(self, viewer: Viewer, guild: str) -> None:
        super().__init__(viewer)
        self.guild = guild

    def build(self) -> Part:
        viewer, guilds = self.viewer, self.viewer.referee.state.guilds
        columns = (
            Column(heading(viewer, hero), Listing(belongings(viewer, hero), self.bookmark(hero.id)))
            for hero in viewer.referee.heroes(self.guild)
        )
        titles = ", ".join(map(viewer.words.name, guilds[self.guild].titles))
        others = (
            Button(
                icon=EMBLEM[guild],
                on_tap=self.change(guild=guild),
                look=guild,
                chosen=guild == self.guild,
            )
            for guild in guilds
        )
        return self.page(
            viewer.words.player(self.guild),
            Row(*columns, gap=8, role="columns"),
            Stat("coin", guilds[self.guild].coins, "gold", "prompt"),
            Icon("crown", 26, "gold") if titles else None,
            Text(titles, "label", shorten=True),
            *others,
            guild=self.guild,
        )


class QuestSheet(Screen):
    def build(self) -> Part:
        viewer, referee = self.viewer, self.viewer.referee
        if not referee.scene.scenario:
            return self.page(_("Quests"), Text(_("No scenario is being played."), align="center"))
        rows = Pager(quests.in_play(referee), self._quest, self.bookmark("quests"))
        special = "\n\n".join(viewer.words.special_rules())
        rules = partial(viewer.tell, _("Special rules"), special)
        dead = referee.scene.spawn_tile
        places = (
            portrait(viewer, dead[place], side=36)
            if place < len(dead)
            else Icon("spawn", 24, "bronze", width=36)
            for place in range(SPAWN_TILE_PLACES)
        )
        tile = Tile(
            Row(Text(_("Spawn tile"), "label", align="center"), *places, gap=3),
            on_tap=partial(viewer.open, SpawnSheet(viewer)),
            name="spawn",
        )
        return self.page(
            viewer.words.name(referee.scene.scenario),
            rows,
            tile,
            Button(_("To win"), partial(viewer.why, "10.2"), "trophy", width=FIT),
            Button(_("Special rules"), rules, "scroll", width=FIT) if special else None,
        )

    def _quest(self, quest: str) -> Part:
        viewer, referee = self.viewer, self.viewer.referee
        name, text = viewer.words.quest(quest), viewer.words.quest_help(quest)
        versus = quest.partition("pvp:")[2]
        about = Column(Text(name, "label", shorten=True), Text(text, "small", shorten=True), gap=0)
        guilds = (self._progress(guild, quest) for guild in referee.state.guilds)
        row = Row(Emblem(versus, 40, "" if versus else "flag"), about, *guilds)
        return Tile(row, on_tap=partial(viewer.tell, name, text), look="parchment", pad=5, name=quest)

    def _progress(self, guild: str, quest: str) -> Part:
        referee = self.viewer.referee
        score = referee.scene.scores.get(guild)
        emblem = Icon(EMBLEM[guild], 24)
        if score and quest in score.quests:
            return Row(emblem, Icon("check", 22), look=guild, width=64, pad=6, gap=4)
        if not score or not quests.is_open(referee, guild, quest):
            return Space(width=64)
        emblem = Icon(EMBLEM[guild], 24, guild)
        have, need = quests.progress(referee, guild, quest)
        return Row(emblem, Text(f"{have}/{need}", "label"), width=64, pad=4, gap=3)


class SpawnSheet(Dialog):
    def build(self) -> Part:
        viewer, tokens = self.viewer, self.viewer.referee.scene.spawn_tokens
        marks = {space: Mark("monster", str(number)) for number, space in enumerate(tokens.values(), 1)}
        rows = (spawn_token(pair, marks[space]) for pair, space in tokens.items())
        board = board_map(viewer, viewer.referee, ("doors", "monsters", "heroes"), marks, width=380)
        why = Button(_("Why?"), partial(viewer.why, "9.3"), "info")
        return self.frame(
            _("Spawn tokens"), Row(board, Column(*rows, Space(), why), role="columns"), width=640, height=464
        )


def spawn_token(pair: str, mark: Mark, side: float = 38) -> Part:
    dice = (Die("attack-crit" if face == "crit" else face, side) for face in pair.split("+"))
    return Row(Space(), badge(mark), *dice, Space(), gap=3, height=side + 4)


class SpaceSheet(Dialog):
    """The figures and tokens in a space."""

    def __init__(self, viewer: Viewer, space: str) -> None:
        super().__init__(viewer)
        self.space = space

    @staticmethod
    def has_news(referee: Referee, space: str) -> bool:
        return bool(referee.at.get(space)) or any(token.space == space for token in referee.scene.tokens)

    def build(self) -> Part:
        viewer, referee = self.viewer, self.viewer.referee
        columns = [self._figure(figure) for figure in referee.at.get(self.space, ())[:2]]
        tokens = ", ".join(
            viewer.words.name(token.kind) for token in referee.scene.tokens if token.space == self.space
        )
        body = Column(
            Row(*columns, height=290, gap=8, role="columns") if columns else None,
            Text(tokens, align="center", shorten=True, height=44) if tokens else None,
            height=FIT,
        )
        return self.frame(_("In this space"), body, width=700 if len(columns) > 1 else 420)

    def _figure(self, figure: Figure) -> Part:
        viewer = self.viewer
        if figure.guild:
            cards = Listing(belongings(viewer, figure), self.bookmark(figure.id))
            return Column(heading(viewer, figure), cards)
        guilds = [Emblem(guild, 32) for guild in figure.wounded_by]
        text = Text(viewer.words.describe(figure.kind) or _("No special ability."), top=True)
        wounded_by = Row(Text(_("Wounded by"), "label"), *guilds, height=34) if guilds else None
        return Column(heading(viewer, figure), Panel(text, wounded_by, look="parchment"))
