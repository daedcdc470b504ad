"""A turn: pick a hero, and touch the space to go to or the enemy to attack."""

from collections import defaultdict
from functools import partial

from msgspec.structs import replace

from table.content.drawing import position
from table.rules import events
from table.rules.answers import Activate, Attack, Done, Move, Rest
from table.rules.board import routes
from table.rules.board.routes import Route
from table.rules.combat import reach
from table.rules.questions import ChooseAction, Resting
from table.rules.referee import Referee
from table.rules.state import Figure
from ui.i18n import N_, _, ngettext
from ui.pages.build import Button, Column, Listing, Row, Tile, badge
from ui.pages.campaign.sharing import Trade
from ui.pages.cards import portrait
from ui.pages.lookup.figures import HeroButton, numbers
from ui.pages.lookup.sheets import SpaceSheet
from ui.pages.parts import TOUCH, Arrow, Mark, Part, Space, Text
from ui.pages.play.ask import ROWS, Ask, Showing, trail
from ui.pages.play.attack import AttackMenu

SIDES = {(0, -1): N_("top"), (0, 1): N_("bottom"), (-1, 0): N_("left"), (1, 0): N_("right")}
WAY_COLOURS = ("point", "reach", "risk", "monster", "aim")


def dangers(route: Route) -> int:
    return len(route.guards) + len(route.hazards)


def worth_asking(found: list[Route]) -> list[Route]:
    """The safest and shortest way to each haul of tokens. Any other can be walked a step at a time."""
    best: dict[frozenset[str], Route] = {}
    for route in sorted(found, key=lambda route: (dangers(route), len(route.steps))):
        best.setdefault(frozenset(route.pickups), route)
    return list(best.values())


class Reach:
    """Where one hero can go, and whom it can attack."""

    def __init__(self, referee: Referee, question: ChooseAction, hero: Figure | None) -> None:
        self.hero = hero
        found: dict[str, list[Route]] = defaultdict(list)
        self.attacks: dict[str, list[Attack]] = defaultdict(list)
        for route in routes.routes(referee, hero, question.points.get(hero.id, 0)) if hero else ():
            if hero and route.end != hero.space:
                found[route.end].append(route)
        self.ways = {end: worth_asking(each) for end, each in found.items()}
        for attack in reach.attacks(referee, hero) if hero and hero.id in question.heroes else ():
            self.attacks[attack.target].append(attack)

    def covers(self, space: str, there: list[Figure]) -> bool:
        return space in self.ways or any(figure.id in self.attacks for figure in there)


class AskAction(Ask[ChooseAction]):
    def prepare(self) -> None:
        question = self.question
        self.able = list(dict.fromkeys((*question.heroes, *question.points)))
        recent = (
            each.hero for each in reversed(self.viewer.view.events) if isinstance(each, events.Activated)
        )
        heroes = [hero for hero in dict.fromkeys((question.active, *recent, *self.able)) if hero in self.able]
        likely = iter(sorted(heroes, key=lambda hero: hero != question.active and not self._armed(hero)))
        self.picked = False  # the player chose this hero; otherwise it is our guess
        self._take(self._reach(next(likely, "")))
        if (
            question.active in self.referee.turn.moved and len(self.reach.attacks) == 1
        ):  # it came for that one
            (target,) = self.reach.attacks
            if self.viewer.view.tray == "off":
                self._aim(self.referee.figures[target].space, target)

    def _armed(self, hero: str) -> bool:
        cards = self.referee.content.cards
        return any(
            cards[held.card].attacks and not held.exhausted for held in self.referee.figures[hero].cards
        )

    def _reach(self, hero: str) -> Reach:
        return Reach(self.referee, self.question, self.referee.figures.get(hero))

    def _take(self, hero: Reach) -> None:
        self.reach, self.hero = hero, hero.hero
        self.focus = self.target = ""
        self.menu: AttackMenu | None = None

    def pick(self, hero: str) -> None:
        self.picked = True
        self._take(self._reach(hero))

    def on_space(self, space: str) -> None:
        there = self.referee.at.get(space, [])
        if not (self.picked or self.question.active or self.reach.covers(space, there)) and self._guess_again(
            space, there
        ):
            return
        ways = self.reach.ways.get(space, [])
        targets = [figure.id for figure in there if figure.id in self.reach.attacks]
        mates = [figure.id for figure in there if figure.id in self.able and figure is not self.hero]
        if self.hero is None:
            super().on_space(space)
        elif len(mates) == len(there) == 1 and not (ways and (self.picked or self.question.active)):
            self.pick(mates[0])
        elif len(ways) == 1 and not targets and not mates:
            self.viewer.answer(Move(self.hero.id, ways[0].steps))
        elif there or ways:
            self._aim(space, next(iter(targets), ""))
            if self.menu and self.menu.only and not (self.menu.pad or ways or there[1:]):
                self.viewer.answer(self.menu.only)
        elif self.focus:
            self._aim("", "")
        else:
            points = self.question.points.get(self.hero.id, 0)
            refused = None if points else self.refusal(Move(self.hero.id, (space,)))
            self.viewer.refuse(refused or routes.why_not(self.referee, self.hero, space, points))

    def _guess_again(self, space: str, there: list[Figure]) -> bool:
        """A space that only one hero can reach, or strike at, says who is meant. Returns whether it asks."""

        def go(hero: str) -> None:
            self.pick(hero)
            self.on_space(space)

        if any(figure.id in self.able for figure in there):
            return False
        fitting = {hero: each for hero in self.able if (each := self._reach(hero)).covers(space, there)}
        if len(fitting) > 1:
            self.viewer.choose(
                _("Which hero?"), {hero: self.words.name(hero) for hero in fitting}, go, fleeting=True
            )
        elif fitting:
            self._take(*fitting.values())
        return len(fitting) > 1

    def _aim(self, space: str, target: str) -> None:
        self.focus, self.target = space, target
        self.menu = AttackMenu(self, self.reach.attacks[target]) if target in self.reach.attacks else None
        self.viewer.hold_taps()

    def show(self) -> Showing:
        showing = Showing()
        if self.hero:
            showing.rings[self.hero.id] = "gold"
        if self.hero and self.focus:
            self._show_space(showing, self.hero)
            return showing
        if self.viewer.settings.play.hints:
            showing.marks = {space: self._mark(ways[0]) for space, ways in self.reach.ways.items()}
            showing.rings |= dict.fromkeys(self.reach.attacks, "aim")
        heroes = (
            HeroButton(
                self.viewer,
                hero,
                partial(self.pick, hero.id) if hero.id in self.able else None,
                hero is self.hero,
            )
            for hero in self.referee.heroes(self.question.who)
        )
        last: list[Part | None] = [self.done()]
        if self.question.may_rest:
            last = [
                Button(_("Stay"), partial(self._stay, self.hero), style="label", name="stay")
                if self.hero
                else None,
                Button(
                    _("Rest"),
                    self._rest,
                    look="plain" if self.able else "primary",
                    style="label",
                    name="rest",
                ),
                Button(icon="swap", on_tap=self._rest_and_trade, name="trade"),
            ]
        showing.controls = [
            Row(*heroes, height=68, gap=4),
            Row(self._doors(), self._uses(), *last, height=TOUCH, gap=4),
        ]
        return showing

    def _rest(self) -> None:
        """With nobody to bring back, that is the whole turn."""
        after = self.game.fork()
        after.play(Rest())
        over = isinstance(after.question, Resting) and not any(after.question.returns.values())
        self.viewer.answer(Rest(), *[Done()] * over)

    def _stay(self, hero: Figure) -> None:
        """A move or an attack would have activated it, so with nobody in reach this is its whole turn.

        Under a camera the next player's move closes it.
        """
        after = self.game.fork()
        quiet, asked = len(after.answer(Activate(hero.id))) == 1, after.question
        over = quiet and isinstance(asked, ChooseAction) and asked.active == hero.id and not asked.uses
        over = over and not self._reach(hero.id).attacks and self.viewer.view.tracking != "watching"
        self.viewer.answer(Activate(hero.id), *[Done()] * over)

    def _rest_and_trade(self) -> None:
        viewer = self.viewer

        def trade(_done: object) -> None:
            if viewer.game and isinstance(viewer.game.question, Resting):
                viewer.open(Trade(viewer))

        viewer.answer(Rest())
        viewer.call(lambda _table: None, trade)

    def _mark(self, route: Route) -> Mark:
        if count := dangers(route):
            return Mark("risk", f"×{count}" if count > 1 else "", "warning")
        return Mark("reach", str(self._price(route)))

    def _price(self, route: Route) -> int:
        return routes.price(route.steps, routes.free_spaces(self.referee, self.hero) if self.hero else set())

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
        choose = partial(self.viewer.choose, _("Doors"), labels, self.viewer.answer, fleeting=True)
        tap = self.answers(next(iter(labels))) if len(labels) == 1 else choose
        return Button(icon="door", on_tap=tap) if labels else None

    def _uses(self) -> Part | None:
        name = self.words.name
        labels = {
            use: self.words.source(use.hero)
            if use.source == use.hero
            else f"{name(use.hero)}: {name(use.source)}"
            for use in self.question.uses
        }
        potion = any(use.source in self.referee.content.tokens for use in labels)
        choose = partial(self.viewer.choose, _("Use"), labels, self.viewer.answer, fleeting=True)
        return Button(icon="potion" if potion else "magic", on_tap=choose, name="use") if labels else None

    def _show_space(self, showing: Showing, hero: Figure) -> None:
        """Everything that can be done about the space that was touched."""
        there, ways = self.referee.at.get(self.focus, []), self.reach.ways.get(self.focus, [])
        marks = [Mark(WAY_COLOURS[n % len(WAY_COLOURS)], str(n + 1)) for n in range(len(ways))]
        numbered = len(ways) > 1 and not self.menu
        rows = [
            self._way(hero, way, mark if numbered else None) for way, mark in zip(ways, marks, strict=True)
        ]
        shown = self.referee.figures.get(self.target) or next(iter(there), None)
        for figure in there:
            if figure is not hero and figure.id in self.able:
                label = _("Play {hero}").format(hero=self.words.name(figure.id))
                rows.insert(0, Button(label, partial(self.pick, figure.id), "hero", height=None, name="play"))
        if hero in there and not self.refusal(Activate(hero.id)):
            stay = partial(self._stay, hero)
            rows.append(Button(_("Activate without moving"), stay, "hero", height=None, name="stay"))
        if shown and self.menu:
            rows[:0] = self.menu.rows()
            showing.rings[shown.id], showing.sheet = "aim", self.menu.sheet()
            showing.arrows.append(Arrow((hero.space, shown.space), "aim", dotted=True))
        else:
            rows += [self._why_not(hero, shown)] if shown and shown.guild != hero.guild else []
            for way, mark in zip(ways, marks, strict=True):
                showing.arrows.insert(0, Arrow(trail(hero.space, way.steps), mark.colour))
        if self.question.active and not self.question.points:
            rows.append(replace(self.done("plain"), height=None))
        boosts = self.menu.boost_bar() if self.menu else None
        showing.prompt = ""
        showing.controls = [
            self._heading(shown),
            boosts,
            Listing(rows, self.bookmark(self.focus + self.target), rows=ROWS + (boosts is None)),
        ]

    def _heading(self, shown: Figure | None) -> Part:
        """Who stands in the space that was touched; the other figure there is one touch away."""
        referee, viewer, space = self.referee, self.viewer, self.focus
        close = Button(icon="close", on_tap=partial(self._aim, "", ""))
        if shown is None:
            return Row(Text(_("Which way?"), "title", "gold", "center"), close, height=TOUCH)
        name = Text(self.words.name(shown.id), "bold", shorten=True)
        about = Column(name, Row(*numbers(referee, shown), Space(), height=19), gap=0)
        others = [
            Tile(
                portrait(viewer, other.id, None),
                on_tap=partial(self._aim, space, other.id),
                width=TOUCH,
                name=f"target:{other.id}",
            )
            for other in referee.at.get(space, ())
            if other is not shown and other is not self.hero
        ][:1]
        main = Tile(
            Row(None if others else portrait(viewer, shown.id, 42), about),
            on_tap=lambda: viewer.open(SpaceSheet(viewer, space)),
            look="dark",
            pad=5,
            name="details",
        )
        return Row(main, *others, close, height=56, gap=4, name=f"aimed:{shown.id}")

    def _way(self, hero: Figure, route: Route, mark: Mark | None) -> Part:
        points = self._price(route)
        notes = [ngettext("{count} point", "{count} points", points).format(count=points)]
        if count := len(route.pickups):
            notes.append(ngettext("takes {n} token", "takes {n} tokens", count).format(n=count))
        if count := len(route.guards) if self.viewer.settings.play.hints else 0:
            notes.append(ngettext("{count} guard attack", "{count} guard attacks", count).format(count=count))
        title = Text(_("Move here"), "bold", align="center")
        detail = Text(" · ".join(notes), "small", align="center", shorten=True, weight=0.8)
        row = Row(badge(mark) if mark else None, Column(title, detail, gap=0), gap=2)
        return Tile(
            row, on_tap=self.answers(Move(hero.id, route.steps)), pad=4, name="move:" + ",".join(route.steps)
        )

    def _why_not(self, hero: Figure, target: Figure) -> Part:
        """The refusal that the likeliest card would meet."""
        cards = self.referee.content.cards
        held = sorted(
            (held for held in hero.cards if cards[held.card].attacks),
            key=lambda held: (held.exhausted, cards[held.card].kind == "melee"),
        )
        refused = self.refusal(Attack(hero.id, held[0].card if held else "", target.id))
        text = Text(self.words.refusal(refused) if refused else "", "small", align="center", shorten=True)
        why = partial(self.viewer.why, refused.rule) if refused and refused.rule else None
        return Tile(text, on_tap=why, look="dark", pad=4, name="why-not")
