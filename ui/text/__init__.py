"""The rules speak in data. This puts their questions, events and refusals into the players' language."""

import re

from babel.lists import format_list

from table.content.model import Content
from table.content.vocabulary import Name
from table.rules import questions as q
from table.rules.combat.attack import SPARING
from table.rules.events import Event
from table.rules.referee import Referee
from table.rules.rulebook import Refused
from table.rules.state import State, kind_of
from ui.i18n import N_, _, language
from ui.text import effects, events, goals, grammar, landmarks, prompts, quests, refusals, rules

_GUILDS = {"blue": N_("Eagle"), "green": N_("Panda"), "orange": N_("Lion"), "red": N_("Fox")}
_THINGS = {
    "blue": N_("Blue quest token"),
    "green": N_("Green quest token"),
    "orange": N_("Orange quest token"),
    "red": N_("Red quest token"),
    "face_down": N_("Exploration token"),
    "prize": N_("Reward card"),
}
_FACES = {
    "sword": N_("Sword"),
    "bow": N_("Bow"),
    "crit": N_("Crit"),
    "attack-crit": N_("Black crit"),
    "shield": N_("Shield"),
    "blank": N_("Blank"),
    "defense-crit": N_("White crit"),
}
_ACHIEVEMENTS = {
    "winner": N_("Winner"),
    "least_deaths": N_("Least deaths"),
    "most_coins": N_("Most coins"),
    "won_reward": N_("Won a reward"),
    "won_title": N_("Won a title"),
}
_GRADES = {
    "futile": N_("Futile victory"),
    "decisive": N_("Decisive victory"),
    "definitive": N_("Definitive victory"),
}
_CODE = re.compile(r"(\d\d|r)-\w\w")
LONGEST_NAME = 24  # letters of a player's name in a sentence


def spoken(name: Name) -> str:
    return name.get(language()) or name["en"]


class Words:
    def __init__(self, referee: Referee) -> None:
        self.referee, self.content = referee, referee.content

    @classmethod
    def of(cls, content: Content) -> "Words":
        """For when no game is open."""
        return cls(Referee(content, State(guilds={})))

    # Names

    def title(self, key: str) -> str:
        """Of any figure, card, curse, token, title or scenario."""
        if SPARING in key:
            return _("{card}, kept fresh").format(card=self.title(key.partition(SPARING)[2]))
        content, kind = self.content, kind_of(key)
        entry = content.entry(kind) or content.titles.get(kind) or content.scenarios.get(kind)
        return spoken(entry.name) if entry else _(_THINGS[key]) if key in _THINGS else key

    def code(self, key: str) -> str:
        """As printed on an upgrade or reward card. Their names are translations; this is not."""
        return key.upper() if key in self.content.cards and _CODE.fullmatch(key) else ""

    def name(self, key: str) -> str:
        return f"{self.title(key)} ({code})" if (code := self.code(key)) else self.title(key)

    def names(self, keys: tuple[str, ...] | list[str]) -> str:
        return ", ".join(map(self.name, keys))

    def listed(self, texts: list[str]) -> str:
        return format_list(texts, locale=language())

    def placed(self, key: str, attacker: str = "") -> str:
        """Tells two monsters of a kind apart."""
        figure = self.referee.figures.get(key)
        return landmarks.monster(self, figure.kind, figure.space, attacker) if figure else self.name(key)

    def spot(self, space: str, figure: str = "") -> str:
        """Where a figure goes, with its preposition: "beside Grom (D4)"."""
        return landmarks.spot(self, space, figure)

    def source(self, key: str) -> str:
        """Of an effect: a card, a token, or a figure's own ability."""
        if kind_of(key) in self.content.heroes or kind_of(key) in self.content.monsters:
            return _("{figure}'s ability").format(figure=self.title(key))
        return self.title(key)

    def guild(self, guild: str) -> str:
        return _(_GUILDS[guild]) if guild in _GUILDS else guild

    def player(self, guild: str) -> str:
        """Cut short, if the name would crowd out the rest of a sentence."""
        known = self.referee.state.guilds.get(guild)
        name = known.player.name if known else ""
        return (name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…") or self.guild(guild)

    def face(self, face: str) -> str:
        return " + ".join(_(_FACES[each]) if each in _FACES else each for each in face.split("+"))

    def achievement(self, key: str) -> str:
        return _(_ACHIEVEMENTS[key])

    def grade(self, key: str) -> str:
        return _(_GRADES[key])

    # Sentences

    def fluent(self, text: str) -> str:
        """Spanish needs its articles even in print, where English reads well as a card does."""
        return grammar.with_articles(text, grammar.kinds(self.content)) if language() == "es" else text

    def prompt(self, question: q.Question) -> str:
        return self.fluent(prompts.prompt(self, question))

    def option(self, question: q.Question, option: str) -> str:
        return prompts.option(self, question, option)

    def decline(self, question: q.Question) -> str:
        return prompts.decline(question)

    def roll(self, question: q.Roll) -> str:
        return prompts.roll(question)

    def event(self, event: Event) -> str:
        return self.fluent(events.sentence(self, event))

    def refusal(self, refused: Refused) -> str:
        return self.fluent(refusals.sentence(self, refused))

    def why(self, rule: str) -> str:
        return rules.why(rule)

    def describe(self, key: str) -> str:
        return effects.describe(self, kind_of(key).partition(SPARING)[0])

    def quest(self, key: str, scenario: str = "") -> str:
        return quests.name(self, key, scenario or self.referee.scene.scenario)

    def quest_help(self, key: str, scenario: str = "") -> str:
        return quests.explained(self, key, scenario or self.referee.scene.scenario)

    def goal(self, scenario: str = "") -> str:
        return goals.goal(self, scenario or self.referee.scene.scenario)

    def special_rules(self, scenario: str = "") -> list[str]:
        return list(map(self.fluent, quests.special_rules(self, scenario or self.referee.scene.scenario)))
