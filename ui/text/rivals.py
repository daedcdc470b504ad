"""What a rival or a monster does and why, in one line."""

from table.bots.decision import Decision
from table.rules import answers as a
from table.rules import questions as q
from table.rules.board import routes
from table.rules.events import AbilityUsed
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
        return action and words.fluent(f"{action}.")
    return words.fluent(f"{action}, {_(_REASONS[decision.why]).format(quest=words.quest(decision.quest))}.")


def deed(words: Words, question: q.Question, decision: Decision) -> str:
    """Without the reason, for the voice."""
    return explain(words, question, decision._replace(why=""))


def _deed(words: Words, question: q.Question, decision: Decision) -> str:
    player = words.player(question.who)
    match answer := decision.answer:
        case None if isinstance(question, q.Roll) and decision.reroll is not None:
            text = _("{figure} rerolls a miss: {face}")
            return text.format(
                figure=words.name(question.figure), face=words.face(question.faces[decision.reroll])
            )
        case a.Move():
            return _move(words, answer.hero, answer.steps, words.name(answer.hero))
        case a.Activate():
            return _("{figure} stays put").format(figure=words.name(answer.hero))
        case a.Attack():
            text = _("{figure} attacks {target}")
            return text.format(
                figure=words.name(answer.hero), target=words.placed(answer.target, answer.hero)
            )
        case a.PayBack() if isinstance(question, q.Payback):
            monster = (words.placed if question.monsters[1:] else words.name)(answer.monster)
            move = _move(words, answer.monster, answer.steps, monster)
            text = _("{move} and attacks {target}") if answer.steps else _("{figure} attacks {target}")
            parts = {
                "move": move,
                "figure": monster,
                "target": words.name(question.hero),
            }
            return text.format(**parts) if answer.attack else move
        case a.Use():
            return words.event(AbilityUsed(answer.hero, answer.source)).rstrip(".")
        case a.Rest():
            return _("{player} rests").format(player=player)
        case a.Put():
            return _("Put {figure} {spot}").format(
                figure=words.name(answer.hero), spot=words.spot(answer.space, answer.hero)
            )
        case a.Pick() if isinstance(question, q.Offer):
            return words.event(AbilityUsed(question.figure, answer.option)).rstrip(".")
        case a.Pick() if isinstance(question, q.ChooseSpace) and question.figure:
            spot = words.spot(answer.option, question.figure)
            return _("Put {figure} {spot}").format(figure=words.name(question.figure), spot=spot)
        case a.Pick() if isinstance(question, q.ChooseFigure):
            return _("{player} picks {figure}").format(player=player, figure=words.placed(answer.option))
        case a.Pick() if not (isinstance(question, q.ChooseCard) and question.why == "prize"):
            return _("{player} chooses {option}").format(player=player, option=words.placed(answer.option))
    return ""


def _move(words: Words, figure: str, steps: tuple[str, ...], name: str) -> str:
    origin = words.referee.figures[figure].space
    end, doors = routes.end_of(origin, steps), list(filter(routes.is_door, steps))
    opens = bool(doors) and not words.referee.scene.open_doors[doors[0]]
    if end != origin:
        text = _("{figure} opens a door and ends up {spot}") if opens else _("{figure} ends up {spot}")
    elif doors:
        text = _("{figure} opens the marked door") if opens else _("{figure} closes the marked door")
    else:
        text = _("{figure} stays put")
    return text.format(figure=name, spot=words.spot(end, figure))
