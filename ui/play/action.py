"""A turn: pick a hero, and touch the space to go to or the enemy to attack."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from table.content.drawing import position
from table.rules import events
from table.rules.answers import Activate, Attack, Move, Rest
from table.rules.board import routes
from table.rules.board.routes import Route
from table.rules.combat import reach
from table.rules.questions import ChooseAction
from table.rules.state import Figure
from ui.i18n import N_, _, ngettext
from ui.play.ask import Ask, Showing, trail
from ui.play.attack import AttackMenu
from ui.play.board import AIM, REACH, RISK, Arrow, Mark
from ui.play.figures import HeroButton, numbers
from ui.play.sheets import SpaceSheet
from ui.widgets import Button, Column, Pager, Part, Row, Space, Text, Tile, theme
from ui.widgets.cards import Portrait

SIDES = {(0, -1): N_("top"), (0, 1): N_("bottom"), (-1, 0): N_("left"), (1, 0): N_("right")}


def dangers(route: Route) -> int:
    return len(route.guards) + len(route.hazards)


def worth_asking(found: list[Route]) -> list[Route]:
    """The safest and shortest way to each haul of tokens. Any other can be walked a step at a time."""
    best: dict[frozenset[str], Route] = {}
    for route in sorted(found, key=lambda route: (dangers(route), len(route.steps))):
        best.setdefault(frozenset(route.pickups), route)
    return list(best.values())


class AskAction(Ask[ChooseAction]):
    def prepare(self) -> None:
        question = self.question
        self.able = list(dict.fromkeys((*question.heroes, *question.points)))
        recent = (
            event.hero for event in reversed(self.app.view.events) if isinstance(event, events.Activated)
        )
        likely = (hero for hero in (question.active, *recent, *self.able) if hero in self.able)
        self.picked = False  # the player chose this hero; otherwise it is our guess
        self._take(next(likely, ""))

    def _take(self, hero: str) -> None:
        self.hero: Figure | None = self.referee.figures.get(hero)
        self.focus = self.target = ""
        self.boosts: frozenset[tuple[str, int]] = frozenset()
        self.ways: dict[str, list[Route]] = {}
        self.attacks: dict[str, list[Attack]] = defaultdict(list)
        if self.hero is None:
            return
        found = defaultdict(list)
        for route in routes.routes(self.referee, self.hero, self.question.points.get(hero, 0)):
            if route.end != self.hero.space:
                found[route.end].append(route)
        self.ways = {end: worth_asking(each) for end, each in found.items()}
        for attack in reach.attacks(self.referee, self.hero) if hero in self.question.heroes else ():
            self.attacks[attack.target].append(attack)

    def pick(self, hero: str) -> None:
        self.picked = True
        self._take(hero)
        self.refresh()

    def on_space(self, space: str) -> None:
        there, ways = self.referee.at.get(space, []), self.ways.get(space, [])
        targets = [figure.id for figure in there if figure.id in self.attacks]
        mates = [figure.id for figure in there if figure.id in self.able and figure is not self.hero]
        if self.hero is None:
            super().on_space(space)
        elif len(mates) == len(there) == 1 and not (ways and (self.picked or self.question.active)):
            self.pick(mates[0])
        elif len(ways) == 1 and not targets and not mates:
            self.app.answer(Move(self.hero.id, ways[0].steps))
        elif there or ways:
            self.change(focus=space, target=next(iter(targets), ""), boosts=frozenset())()
        elif self.focus:
            self.change(focus="")()
        else:
            points = self.question.points.get(self.hero.id, 0)
            refused = None if points else self.refusal(Move(self.hero.id, (space,)))
            self.app.refuse(refused or routes.why_not(self.referee, self.hero, space, points))

    def show(self) -> Showing:
        showing = Showing()
        if self.hero:
            showing.rings[self.hero.id] = theme.GOLD
        if self.hero and self.focus:
            self._show_space(showing, self.hero)
            return showing
        if self.app.settings.play.hints:
            showing.marks = {space: self._mark(ways[0]) for space, ways in self.ways.items()}
            showing.rings |= dict.fromkeys(self.attacks, AIM)
        heroes = (
            HeroButton(
                self.app,
                hero,
                partial(self.pick, hero.id) if hero.id in self.able else None,
                hero is self.hero,
            )
            for hero in self.referee.heroes(self.question.who)
        )
        if self.question.may_rest:
            last = Button(_("Rest"), self.answers(Rest()), "rest", "plain" if self.able else "primary")
        else:
            last = self.done()
        showing.controls = [
            Row(*heroes, height=68),
            Row(self._doors(), self._uses(), last, height=theme.TOUCH),
        ]
        return showing

    def _mark(self, route: Route) -> Mark:
        if count := dangers(route):
            return Mark(RISK, f"×{count}" if count > 1 else "", "warning")
        return Mark(REACH, str(len(route.steps)))

    def _doors(self) -> Part | None:
        hero = self.hero
        if hero is None or not self.question.points.get(hero.id):
            return None
        labels = {}
        for edge in filter(routes.is_door, routes.next_steps(self.referee, hero)):
            (column, row), (other_column, other_row) = map(
                position, sorted(edge.split("|"), key=hero.space.__ne__)
            )
            side = _(SIDES[other_column - column, other_row - row])
            is_open = self.referee.scene.open_doors[edge]
            label = _("Close the door ({side})") if is_open else _("Open the door ({side})")
            labels[Move(hero.id, (edge,))] = label.format(side=side)
        choose = partial(self.app.choose, _("Doors"), labels, self.app.answer, fleeting=True)
        tap = self.answers(next(iter(labels))) if len(labels) == 1 else choose
        return Button(icon="door", on_tap=tap) if labels else None

    def _uses(self) -> Part | None:
        name = self.words.name
        labels = {
            use: name(use.hero) if use.source == use.hero else f"{name(use.hero)}: {name(use.source)}"
            for use in self.question.uses
        }
        potion = any(use.source in self.referee.content.tokens for use in labels)
        choose = partial(self.app.choose, _("Use"), labels, self.app.answer, fleeting=True)
        return Button(icon="potion" if potion else "magic", on_tap=choose, name="use") if labels else None

    def _show_space(self, showing: Showing, hero: Figure) -> None:
        """Everything that can be done about the space that was touched."""
        there, ways = self.referee.at.get(self.focus, []), self.ways.get(self.focus, [])
        rows: list[Callable[[], Part]] = [partial(self._way, hero, route) for route in ways]
        shown = self.referee.figures.get(self.target) or next(iter(there), None)
        for figure in there:
            if figure is not hero and figure.id in self.able:
                label = _("Play {hero}").format(hero=self.words.name(figure.id))
                rows.insert(0, partial(Button, label, partial(self.pick, figure.id), "hero", height=None))
        if hero in there and not self.refusal(Activate(hero.id)):
            stay = self.answers(Activate(hero.id))
            rows.append(partial(Button, _("Activate without moving"), stay, "hero", height=None, name="stay"))
        menu = None
        if shown and shown.id in self.attacks:
            menu = AttackMenu(self, hero, shown)
            rows[:0] = menu.rows()
            showing.rings[shown.id] = AIM
            showing.arrows.append(Arrow((hero.space, shown.space), AIM, dotted=True))
        elif shown and shown.guild != hero.guild:
            rows.append(partial(self._why_not, hero, shown))
        if not menu:
            showing.arrows += [Arrow(trail(hero.space, way.steps), self._mark(way).colour) for way in ways]
        showing.prompt = ""
        showing.controls = [
            self._heading(shown),
            menu.boost_bar() if menu else None,
            Pager(rows, lambda make: make(), row_height=theme.TOUCH),
        ]

    def _heading(self, shown: Figure | None) -> Part:
        """Who stands in the space that was touched; the other figure there is one tap away."""
        referee, space = self.referee, self.focus
        close = Button(icon="close", on_tap=self.step(focus=""))
        if shown is None:
            return Row(Text(space, "title", theme.GOLD, "center"), close, height=theme.TOUCH)
        name = Text(self.words.name(shown.id), "bold", shorten=True)
        about = Column(name, Row(*numbers(referee, shown), Space(), height=19), gap=0)
        details = partial(self.app.open, SpaceSheet(self.app, space))
        portrait = Portrait(referee.content, shown.id, shown.guild, 42)
        others = [
            Tile(
                Portrait(referee.content, other.id, other.guild, None),
                on_tap=self.change(target=other.id, boosts=frozenset()),
                width=theme.TOUCH,
                name=other.id,
            )
            for other in referee.at.get(space, ())
            if other is not shown and other is not self.hero
        ][:1]
        main = Tile(
            Row(None if others else portrait, about), on_tap=details, look="dark", pad=5, name="details"
        )
        return Row(main, *others, close, height=56, gap=4)

    def _way(self, hero: Figure, route: Route) -> Part:
        notes = [ngettext("{count} point", "{count} points", len(route.steps)).format(count=len(route.steps))]
        if route.pickups:
            notes.append(_("takes the token in {spaces}").format(spaces=", ".join(route.pickups)))
        if count := len(route.guards) if self.app.settings.play.hints else 0:
            notes.append(ngettext("{count} guard attack", "{count} guard attacks", count).format(count=count))
        title = Text(_("Move to {space}").format(space=route.end), "bold", align="center")
        detail = Text(" · ".join(notes), "small", align="center", shorten=True, weight=0.8)
        return Tile(title, detail, on_tap=self.answers(Move(hero.id, route.steps)), pad=4, gap=0, name="move")

    def _why_not(self, hero: Figure, target: Figure) -> Part:
        """The refusal that the likeliest card would meet."""
        cards = self.referee.content.cards
        held = sorted(
            (held for held in hero.cards if cards[held.card].attacks),
            key=lambda held: (held.exhausted, cards[held.card].kind == "melee"),
        )
        refused = self.refusal(Attack(hero.id, held[0].card if held else "", target.id))
        text = Text(self.words.refusal(refused) if refused else "", "small", align="center", shorten=True)
        why = partial(self.app.why, refused.rule) if refused and refused.rule else None
        return Tile(text, on_tap=why, look="dark", pad=4)
