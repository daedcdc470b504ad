"""The table as the rules see it: the state, the facts that follow from it, and a way to ask and tell."""

from __future__ import annotations

import types
from collections.abc import Callable, Generator, KeysView, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from table.content.corrections import corrected
from table.content.limits import MAX_MOVE
from table.content.model import Content, MonsterCard, card_for_level
from table.content.scenario import Barrier, Hideout, PrivatePortals, Rule, Scenario, WeakerMonsters
from table.content.vocabulary import Modifier
from table.rules.answers import Answer, Pick
from table.rules.board.geometry import board_of
from table.rules.effects.profiles import Ability, Profile, hero_profile, monster_profile
from table.rules.events import Event
from table.rules.questions import Choice, Question
from table.rules.state import Figure, Mark, State, Token

if TYPE_CHECKING:
    from table.rules.combat.attack import OngoingAttack

NO_SCENARIO = Scenario(name={"en": ""}, circle="outer", map="", quests={})
MOVEMENT_POINTS = 3
R = TypeVar("R", bound=Rule)


class Grant(NamedTuple):
    """An activation that a guild may make."""

    heroes: tuple[str, ...] = ()  # only one of these; none means any
    attacks: bool = True


ANY_HERO = Grant()


@dataclass(slots=True)
class Turn:
    """What is forgotten when the turn ends, and so needs no saving."""

    began_with: tuple[str, ...] = ()  # the guild's heroes who were on the board
    active: str = ""
    activated: list[str] = field(default_factory=list)
    rested: bool = False
    grants: list[Grant] = field(default_factory=list)  # the extra activations still to come
    points: dict[str, int] = field(default_factory=dict)
    moved: set[str] = field(default_factory=set)  # who has spent a point in this activation
    walked: set[str] = field(default_factory=set)  # who has left a space in it
    move_ended: bool = False
    forfeited: int = 0  # the points that its hero gave up by attacking
    attacks: int = 1  # that its hero has left
    own_attack: OngoingAttack | None = None  # that hero's last
    attack: OngoingAttack | None = None  # the one being resolved
    used: set[tuple[str, str]] = field(default_factory=set)
    done: set[tuple[str, str, str]] = field(default_factory=set)  # limited effects: whose, which, to whom
    won_in: OngoingAttack | None = None  # the attack in which the scenario was won
    heading: tuple[str, str] | None = None  # a figure that is walking, and where to
    bound_for: tuple[str, str] | None = None  # likewise, while the hero is activated before its first step
    dying: dict[str, Figure] = field(default_factory=dict)  # monster: its killer
    firing: set[tuple[str, str]] = field(default_factory=set)
    added_dice: int = 0  # by an override, not yet taken up by the roll

    @property
    def may_attack(self) -> bool:
        return self.attacks > 0

    def begin_activation(self, grant: Grant) -> None:
        self.active, self.points, self.moved, self.walked, self.own_attack = "", {}, set(), set(), None
        self.move_ended, self.forfeited, self.attacks = False, 0, int(grant.attacks)


class Access(NamedTuple):
    """What a guild, or the monsters, may pass."""

    portals: dict[str, tuple[str, ...]]
    keys: frozenset[str]  # locked doors that it may open
    barriers: frozenset[str]  # closed doors that it walks through


class Referee:
    def __init__(self, content: Content, state: State) -> None:
        self.printed = content
        self.state = state
        self.turn = Turn()
        self.first_edition = False
        self.worked: set[str] = set()  # the sources whose effects have come into play
        self._events: list[Event] = []
        self.say = self._events.append
        self.reload()

    def reload(self) -> None:
        """After a new scene, new figures or a correction."""
        self.content = corrected(self.printed, self.state.corrections)
        self.scene = self.state.scene
        self.figures = self.state.figures
        self.scenario = self.content.scenarios[self.scene.scenario] if self.scene.scenario else NO_SCENARIO
        self.board = board_of(self.scenario.map)
        self.at: dict[str, list[Figure]] = {space: [] for space in self.board.exits}
        self._rank = {key: rank for rank, key in enumerate(self.figures)}
        for figure in self.on_board():
            self.at[figure.space].append(figure)
        self.full = {space for space, here in self.at.items() if len(here) > 1}
        self.goals = {quest.goal for quest in self.scenario.quests.values()}
        self._rules: dict[type[Rule], list[Any]] = {}
        self._heroes: dict[str, list[Figure]] = {}
        self.forget()

    def forget(self) -> None:
        """After a change of cards, curses, markers, titles or rights."""
        self._profiles: dict[str, Profile] = {}
        self._auras: dict[str, list[tuple[Figure, str, Modifier]]] = {}
        self._access: dict[str, Access] = {}
        self._triggers: dict[str, set[str]] = {}

    def begin_stage(self) -> None:
        """A save's answers fit only the rules that asked for them, so an old stage keeps the old rulings."""
        self.turn = Turn()
        self.first_edition = self.state.version == 1

    # Asking and telling

    def take_events(self) -> list[Event]:
        events = self._events.copy()
        self._events.clear()
        return events

    @types.coroutine
    def ask(self, question: Question) -> Generator[Question, Answer | None, Answer | None]:
        """A legal answer, or None if an override came instead: look at the table again, and ask afresh."""
        return (yield question)

    async def choose(self, build: Callable[[], Choice]) -> str:
        """The option picked, or "" for none. Nobody is asked unless there is a choice."""
        while True:
            choice = build()
            if not choice.options or (len(choice.options) == 1 and not choice.optional):
                return choice.options[0] if choice.options else ""
            if (answer := await self.ask(choice)) is not None:
                return answer.option if isinstance(answer, Pick) else ""

    # Players

    def order(self) -> list[str]:
        return list(self.state.guilds)

    def left_of(self, guild: str) -> str:
        order = self.order()
        return order[(order.index(guild) + 1) % len(order)]

    def right_of(self, guild: str) -> str:
        order = self.order()
        return order[order.index(guild) - 1]

    @property
    def controller(self) -> str:
        """5.1"""
        return self.right_of(self.scene.active)

    def player_of(self, figure: Figure) -> str:
        return figure.guild or self.controller

    @property
    def table_deals(self) -> bool:
        """A rival holds no real cards, so with one at the table the table deals."""
        return not self.state.by_hand or any(guild.player.rival for guild in self.state.guilds.values())

    def has_title(self, guild: str, title: str) -> bool:
        return bool(guild) and title in self.state.guilds[guild].titles

    def holders(self, title: str) -> list[str]:
        return [guild for guild in self.state.guilds if self.has_title(guild, title)]

    def rules(self, kind: type[R]) -> list[R]:
        if kind not in self._rules:
            self._rules[kind] = [rule for rule in self.scenario.rules if isinstance(rule, kind)]
        return self._rules[kind]

    # Figures

    def on_board(self) -> list[Figure]:
        return [figure for figure in self.figures.values() if figure.space]

    def heroes(self, guild: str) -> Sequence[Figure]:
        if guild not in self._heroes:
            self._heroes[guild] = [self.figures[hero] for hero in self.state.guilds[guild].heroes]
        return self._heroes[guild]

    def tokens_of(self, hero: Figure) -> list[Token]:
        return [token for token in self.scene.tokens if token.holder == hero.id]

    def marks_on(self, figure: Figure) -> list[Mark]:
        return [mark for mark in self.scene.marks if mark.figure == figure.id]

    def new_monster(self, kind: str) -> Figure:
        number = 1 + sum(figure.kind == kind for figure in self.figures.values())
        monster = Figure(f"{kind}#{number}", kind)
        self._rank[monster.id] = len(self.figures)
        self.figures[monster.id] = monster
        return monster

    def put(self, figure: Figure, space: str) -> None:
        if figure.space:
            here = self.at[figure.space]
            here.remove(figure)
            if len(here) == 1:
                self.full.discard(figure.space)
        figure.space = space
        if space:
            here = self.at[space]
            here.append(figure)
            if len(here) > 1:
                self.full.add(space)
                here.sort(key=lambda each: self._rank[each.id])  # as a resumed game finds them

    def monster_card(self, monster: Figure, versus: str = "") -> MonsterCard:
        entry, card = self.content.monsters[monster.kind], card_for_level(self.scene.level)
        if versus and any(
            rule.tag in entry.tags and self.has_title(versus, rule.title)
            for rule in self.rules(WeakerMonsters)
        ):
            card = max(0, card - 1)
        return entry.levels[card]

    def profile(self, figure: Figure) -> Profile:
        profile = self._profiles.get(figure.id)
        if profile is None:
            marks = self.marks_on(figure)
            profile = self._profiles[figure.id] = (
                hero_profile(self.content, figure, [held.card for held in figure.cards], marks)
                if figure.guild
                else monster_profile(self.content, figure.kind, self.monster_card(figure), marks)
            )
        return profile

    def life(self, figure: Figure, versus: str = "") -> int:
        return max(1, self.profile(figure).life) if figure.guild else self.monster_card(figure, versus).life

    def defense(self, figure: Figure, versus: str = "") -> int:
        printed = 0 if figure.guild else self.monster_card(figure, versus).defense
        return max(0, printed + self.profile(figure).defense)

    def rerolls(self, figure: Figure, versus: str = "") -> int:
        printed = 0 if figure.guild else self.monster_card(figure, versus).rerolls
        return max(0, printed + self.profile(figure).rerolls)

    def movement(self, figure: Figure, versus: str = "") -> int:
        """A hero's points for an activation, or a monster's for a payback."""
        printed = MOVEMENT_POINTS if figure.guild else self.monster_card(figure, versus).move
        more = (self._profiles.get(figure.id) or self.profile(figure)).move
        return max(0, min(MAX_MOVE, printed + more)) if more else printed

    def abilities(self, figure: Figure, trigger: str) -> Sequence[Ability]:
        return (self._profiles.get(figure.id) or self.profile(figure)).abilities.get(trigger, ())

    def triggers(self, guild: str) -> set[str]:
        """All that the guild's heroes answer to, so that most moments can be passed by at once."""
        if guild not in self._triggers:
            self._triggers[guild] = {
                when for hero in self.heroes(guild) for when in self.profile(hero).abilities
            }
        return self._triggers[guild]

    def auras(self, guild: str) -> list[tuple[Figure, str, Modifier]]:
        """The modifiers that the guild's heroes give each other, each with its giver and source."""
        if guild not in self._auras:
            heroes = self.heroes(guild) if guild else ()
            self._auras[guild] = [(hero, *aura) for hero in heroes for aura in self.profile(hero).auras]
        return self._auras[guild]

    # Spaces

    def has_room(self, space: str) -> bool:
        return len(self.at[space]) < 2

    def blocked(self, space: str, figure: Figure) -> bool:
        """2.4"""
        enemies = 0
        for other in self.at[space]:
            enemies += other.guild != figure.guild
        return enemies > 1

    def close(self, space: str) -> list[str]:
        """2.1"""
        found, is_open = [space], self.scene.open_doors
        for other, door in self.board.exits[space]:
            if not door or is_open[door]:
                found.append(other)
        return found

    def close_to(self, figure: Figure) -> list[Figure]:
        if not figure.space:
            return []
        at, is_open = self.at, self.scene.open_doors
        found = at[figure.space].copy()
        for space, door in self.board.exits[figure.space]:
            if not door or is_open[door]:
                found += at[space]
        if figure in found:
            found.remove(figure)
        return found

    def visible(self, figure: Figure, origin: str = "") -> KeysView[str]:
        """2.6 to 2.8"""
        outlook = self.board.outlook(origin or figure.space, self.scene.open_doors)
        if self.full.isdisjoint(outlook.crossed):
            return outlook.clear
        return outlook.past(
            frozenset([each for each in self.full & outlook.crossed if self.blocked(each, figure)])
        )

    def sees(self, figure: Figure, space: str, origin: str = "") -> bool:
        return space in self.visible(figure, origin)

    def nearest_room(self, space: str) -> tuple[str, ...]:
        """The spaces with room that are the fewest steps away; anywhere, if walls shut it in."""
        seen, ring = {space}, [space]
        while ring:
            if free := tuple(each for each in ring if self.has_room(each)):
                return free
            ring = sorted({other for each in ring for other in self.close(each)} - seen)
            seen.update(ring)
        return tuple(each for each in self.at if self.has_room(each))

    def portals(self) -> dict[str, tuple[str, ...]]:
        """Those on the board: private ones are left in the box if nobody holds the title."""
        unplaced = {rule.colour for rule in self.rules(PrivatePortals) if not self.holders(rule.title)}
        return {colour: at for colour, at in self.scenario.portals.items() if colour not in unplaced}

    def access(self, guild: str) -> Access:
        if guild not in self._access:
            past = bool(guild) and self.scene.scores[guild].past_barrier
            barriers = self.rules(Barrier)
            shut = {rule.colour for rule in barriers if not past}
            shut |= {
                rule.colour for rule in self.rules(PrivatePortals) if not self.has_title(guild, rule.title)
            }
            portals: dict[str, tuple[str, ...]] = {}
            for colour, spaces in self.scenario.portals.items():
                for space in () if colour in shut else spaces:
                    portals[space] = portals.get(space, ()) + tuple(each for each in spaces if each != space)
            keys = frozenset(rule.door for rule in self.rules(Hideout) if self.has_title(guild, rule.title))
            self._access[guild] = Access(portals, keys, frozenset(rule.door for rule in barriers if past))
        return self._access[guild]
