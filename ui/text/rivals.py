"""What a rival or a monster does and why, in one line."""

from table.bots.decision import Decision
from table.rules import answers as a
from table.rules import questions as q
from table.rules.board import routes
from ui.i18n import N_, _
from ui.text import Words

_REASONS = {
    "quest": N_("for the quest “{quest}”"),
    "coins": N_("to earn coins"),
    "explore": N_("to explore"),
    "clear_way": N_("to clear the way"),
    "safety": N_("to stay out of harm's way"),
    "spent": N_("to refresh its cards"),
    "fallen": N_("to bring its heroes back"),
    "payback": N_("in payback"),
    "closer": N_("as it cannot reach the hero"),
}


def explain(words: Words, question: q.Question, decision: Decision) -> str:
    """Empty where there is nothing to tell, or it is a secret."""
    action = _deed(words, question, decision)
    if not (action and decision.why):
        return action and f"{action}."
    return f"{action}, {_(_REASONS[decision.why]).format(quest=words.quest(decision.quest))}."


def _deed(words: Words, question: q.Question, decision: Decision) -> str:
    player, figures = words.player(question.who), words.referee.figures
    match answer := decision.answer:
        case None if isinstance(question, q.Roll) and decision.reroll is not None:
            text = _("{figure} rerolls a miss: {face}")
            return text.format(
                figure=words.name(question.figure), face=words.face(question.faces[decision.reroll])
            )
        case a.Move():
            end = routes.end_of(figures[answer.hero].space, answer.steps)
            stays = end == figures[answer.hero].space
            text = _("{figure} works a door") if stays else _("{figure} goes to {space}")
            return text.format(figure=words.name(answer.hero), space=end)
        case a.Activate():
            return _("{figure} stays put").format(figure=words.name(answer.hero))
        case a.Attack():
            text = _("{figure} attacks {target}")
            return text.format(figure=words.name(answer.hero), target=words.placed(answer.target))
        case a.PayBack() if isinstance(question, q.Payback):
            text = _("{figure} goes to {space}")
            if answer.attack:
                moving = _("{figure} goes to {space} and attacks {target}")
                text = moving if answer.steps else _("{figure} attacks {target}")
            end = routes.end_of(figures[answer.monster].space, answer.steps)
            return text.format(
                figure=words.placed(answer.monster), space=end, target=words.name(question.hero)
            )
        case a.Use():
            return _("{figure} uses {source}").format(
                figure=words.name(answer.hero), source=words.name(answer.source)
            )
        case a.Rest():
            return _("{player} rests").format(player=player)
        case a.Put():
            return _("{figure} goes to {space}").format(figure=words.name(answer.hero), space=answer.space)
        case a.Pick() if isinstance(question, q.Offer):
            return _("{figure} uses {source}").format(
                figure=words.name(question.figure), source=words.name(answer.option)
            )
        case a.Pick():
            return _("{player} chooses {option}").format(player=player, option=words.placed(answer.option))
    return ""
