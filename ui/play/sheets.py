"""What is one tap away: a guild's heroes and cards, the quests, and whatever is in a space."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from table.rules.campaign import quests
from table.rules.combat.damage import SPAWN_TILE_PLACES
from table.rules.referee import Referee
from table.rules.state import Figure
from ui.i18n import _
from ui.play.figures import numbers
from ui.widgets import (
    FIT,
    Button,
    Column,
    Dialog,
    Die,
    Emblem,
    Icon,
    Pager,
    Panel,
    Part,
    Row,
    Screen,
    Space,
    Stat,
    Text,
    Tile,
    theme,
)
from ui.widgets.cards import CardTile, Portrait

if TYPE_CHECKING:
    from ui.app import App


def describe(app: "App", key: str) -> None:
    app.tell(app.words.name(key), app.words.describe(key) or _("No special ability."))


def belongings(app: "App", hero: Figure) -> list[Callable[[], Part]]:
    things = [(held.card, held.exhausted) for held in hero.cards]
    things += [(hero.curse, False)] if hero.curse else []
    things += [(token.card or token.kind, False) for token in app.referee.tokens_of(hero)]
    content = app.referee.content
    return [
        partial(CardTile, app.words, content, key, exhausted, on_tap=partial(describe, app, key))
        for key, exhausted in things
    ]


def heading(app: "App", figure: Figure) -> Part:
    referee = app.referee
    deaths = Stat("skull", figure.deaths) if figure.deaths and figure.space else None
    spent = Icon("hourglass", 17) if figure.exhausted else None
    about = Column(
        Text(app.words.name(figure.id), "heading", shorten=True),
        Row(*numbers(referee, figure, every=True), deaths, spent, Space(), height=20),
        gap=0,
    )
    row = Row(Portrait(referee.content, figure.id, figure.guild, 46), about)
    return Tile(row, on_tap=partial(describe, app, figure.kind), look="dark", height=58, name=figure.id)


class GuildSheet(Screen):
    def __init__(self, app: "App", guild: str) -> None:
        super().__init__(app)
        self.guild = guild

    def build(self) -> Part:
        app, guilds = self.app, self.app.referee.state.guilds
        columns = (
            Column(
                heading(app, hero), Pager(belongings(app, hero), lambda make: make(), self.bookmarks[hero.id])
            )
            for hero in app.referee.heroes(self.guild)
        )
        titles = ", ".join(map(app.words.name, guilds[self.guild].titles))
        others = (
            Button(
                icon=theme.EMBLEM[guild],
                on_tap=self.change(guild=guild),
                look=guild,
                chosen=guild == self.guild,
            )
            for guild in guilds
        )
        return self.page(
            app.words.player(self.guild),
            Row(*columns, gap=8),
            Stat("coin", guilds[self.guild].coins, theme.GOLD, "prompt"),
            Icon("crown", 26, theme.GOLD) if titles else None,
            Text(titles, "label", shorten=True),
            *others,
            guild=self.guild,
        )


class QuestSheet(Screen):
    def build(self) -> Part:
        app, referee = self.app, self.app.referee
        if not referee.scene.scenario:
            return self.page(_("Quests"), Text(_("No scenario is being played."), align="center"))
        rows = Pager(quests.in_play(referee), self._quest, self.bookmarks["quests"])
        special = "\n\n".join(app.words.special_rules())
        rules = partial(app.tell, _("Special rules"), special)
        dead = referee.scene.spawn_tile
        places = (
            Portrait(referee.content, dead[place], side=36)
            if place < len(dead)
            else Icon("spawn", 24, theme.BRONZE, width=36)
            for place in range(SPAWN_TILE_PLACES)
        )
        tile = Tile(
            Row(Text(_("Spawn tile"), "label", align="center"), *places, gap=3),
            on_tap=partial(app.open, SpawnSheet(app)),
            name="spawn",
        )
        return self.page(
            app.words.name(referee.scene.scenario),
            rows,
            tile,
            Button(_("To win"), partial(app.why, "10.2"), "trophy", width=FIT),
            Button(_("Special rules"), rules, "scroll", width=FIT) if special else None,
        )

    def _quest(self, quest: str) -> Part:
        app, referee = self.app, self.app.referee
        name, text = app.words.quest(quest), app.words.quest_help(quest)
        versus = quest.partition("pvp:")[2]
        about = Column(Text(name, "label", shorten=True), Text(text, "small", shorten=True), gap=0)
        guilds = (self._progress(guild, quest) for guild in referee.state.guilds)
        row = Row(Emblem(versus, 40, "" if versus else "flag"), about, *guilds)
        return Tile(row, on_tap=partial(app.tell, name, text), look="parchment", pad=5, name=quest)

    def _progress(self, guild: str, quest: str) -> Part:
        referee = self.app.referee
        score = referee.scene.scores.get(guild)
        emblem = Icon(theme.EMBLEM[guild], 24)
        if score and quest in score.quests:
            return Row(emblem, Icon("check", 22), look=guild, width=64, pad=6, gap=4)
        if not score or not quests.is_open(referee, guild, quest):
            return Space(width=64)
        emblem.colour = theme.guild_colour(guild)
        have, need = quests.progress(referee, guild, quest)
        return Row(emblem, Text(f"{have}/{need}", "label"), width=64, pad=4, gap=3)


class SpawnSheet(Dialog):
    def build(self) -> Part:
        rows = []
        for pair, space in self.app.referee.scene.spawn_tokens.items():
            dice = (Die("attack-crit" if face == "crit" else face, 40) for face in pair.split("+"))
            rows.append(
                Row(Space(), *dice, Icon("next", 20), Text(space, "title", width=70), Space(), height=44)
            )
        why = Button(_("Why?"), partial(self.app.why, "9.3"), "info")
        return self.frame(_("Spawn tokens"), Column(*rows, height=FIT), why, width=460)


class SpaceSheet(Dialog):
    """The figures and tokens in a space."""

    def __init__(self, app: "App", space: str) -> None:
        super().__init__(app)
        self.space = space

    @staticmethod
    def has_news(referee: Referee, space: str) -> bool:
        return bool(referee.at.get(space)) or any(token.space == space for token in referee.scene.tokens)

    def build(self) -> Part:
        app, referee = self.app, self.app.referee
        columns = [self._figure(figure) for figure in referee.at.get(self.space, ())[:2]]
        tokens = ", ".join(
            app.words.name(token.kind) for token in referee.scene.tokens if token.space == self.space
        )
        body = Column(
            Row(*columns, height=290, gap=8) if columns else None,
            Text(tokens, align="center", shorten=True, height=44) if tokens else None,
            height=FIT,
        )
        return self.frame(self.space, body, width=700 if len(columns) > 1 else 420)

    def _figure(self, figure: Figure) -> Part:
        app = self.app
        if figure.guild:
            cards = Pager(belongings(app, figure), lambda make: make(), self.bookmarks[figure.id])
            return Column(heading(app, figure), cards)
        guilds = [Emblem(guild, 32) for guild in figure.wounded_by]
        text = Text(app.words.describe(figure.kind) or _("No special ability."), top=True)
        wounded_by = Row(Text(_("Wounded by"), "label"), *guilds, height=34) if guilds else None
        return Column(heading(app, figure), Panel(text, wounded_by, look="parchment"))
