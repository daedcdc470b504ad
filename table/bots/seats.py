"""Which questions the table answers for a rival or the monsters, and how."""

from table.bots import greedy, hard, routine, shopping
from table.bots.decision import Decision
from table.rules.questions import ChooseAction, Distribute, Draw, Question, Reveal, Roll
from table.rules.referee import Referee


def table_decides(r: Referee, question: Question) -> bool:
    """Chance is no decision: a person still flips a rival's tokens, and may throw its dice."""
    if isinstance(question, Draw | Reveal) or (isinstance(question, Roll) and question.owed):
        return False
    guild = r.state.guilds.get(question.who)
    return bool(guild and guild.player.rival) or (question.for_monsters and r.state.table_plays_monsters)


def decide(r: Referee, question: Question, level: str = "") -> Decision:
    """At the asked guild's own level, unless one is given."""
    guild = r.state.guilds.get(question.who)
    is_hard = (level or (guild.player.rival if guild else "")) == "hard"
    if isinstance(question, ChooseAction):
        return hard.act(r, question) if is_hard else greedy.act(r, question)
    if isinstance(question, Distribute) and is_hard:
        return Decision(shopping.champion_first(r, question))
    return routine.decide(r, question)
