"""A roll, from its first throw to its last reroll (4.3, 4.4, 4.6, 4.7)."""

from typing import Literal

from table.rules.answers import Done, Rerolled, Thrown
from table.rules.questions import Roll
from table.rules.referee import Referee
from table.rules.rulebook import Refused
from table.rules.state import Figure

ATTACK_CRIT, DEFENSE_CRIT = CRITS = "attack-crit", "defense-crit"
ATTACK_DIE = ("sword", "sword", "sword", "bow", "bow", ATTACK_CRIT)
DEFENSE_DIE = ("shield", DEFENSE_CRIT, "blank", "blank", "blank", "blank")


class Waived(Exception):
    """The players have waved a roll on, so what it was for does not happen."""


def die_for(question: Roll) -> tuple[str, ...]:
    return DEFENSE_DIE if question.purpose == "defense" else ATTACK_DIE


def misses(question: Roll) -> list[int]:
    return [die for die in question.rerollable if question.faces[die] not in (question.success, *CRITS)]


def count(faces: tuple[str, ...], success: str) -> tuple[int, int]:
    """The successes, and how many of them are crits."""
    crits = faces.count(ATTACK_CRIT) + faces.count(DEFENSE_CRIT)
    return faces.count(success) + crits, crits


async def roll(
    r: Referee,
    figure: Figure,
    purpose: Literal["attack", "defense", "spawn"],
    dice: int,
    *,
    against: tuple[str, ...] = (),
    success: str = "",
    rerolls: int = 0,
    hits: int = 0,
    enough: int | None = None,
    waivable: bool = False,
    rule: str = "4.3",
    explodes: bool = True,
    lying: tuple[str, ...] = (),
) -> tuple[str, ...]:
    """Adds `dice` to those `lying` there already. Once there are `enough` successes no reroll could help."""
    serial = r.state.answered
    faces = list(lying)
    waiting: list[int] = []  # the crits whose extra die is still to be thrown
    spawning = purpose == "spawn"
    explodes = explodes and not spawning
    while True:
        dice, r.turn.added_dice = dice + r.turn.added_dice, 0
        rerollable = (
            [n for n, face in enumerate(faces) if face not in CRITS or n in waiting] if rerolls else []
        )
        lapses = False
        if not (dice or waiting):
            successes = count(tuple(faces), success)[0] if rerollable else 0
            lapses = successes == len(faces)  # 4.7: a success may be rerolled too, in the hope of a crit
            if not rerollable or successes >= (enough or successes + 1) or (lapses and r.first_edition):
                return tuple(faces)
        answer = await r.ask(
            Roll(
                who=r.scene.active if spawning else r.player_of(figure),
                rule="9.3" if spawning else "4.7" if not (dice or waiting) else "4.4" if faces else rule,
                for_monsters=not (figure.guild or spawning),
                serial=serial,
                purpose=purpose,
                figure=figure.id,
                against=against,
                success=success,
                faces=tuple(faces),
                owed=dice + len(waiting),
                rerolls=rerolls,
                rerollable=tuple(rerollable),
                hits=hits,
                waivable=waivable and not faces,
                explodes=explodes,
                lapses=lapses,
            )
        )
        if isinstance(answer, Thrown):
            for face in answer.faces:
                if face in CRITS and explodes:
                    waiting.append(len(faces))
                faces.append(face)
            extra = max(0, len(answer.faces) - dice)
            dice, waiting = dice - len(answer.faces) + extra, waiting[extra:]
        elif isinstance(answer, Rerolled):
            rerolls -= 1
            faces[answer.die] = answer.face
            earns = explodes and answer.face in CRITS
            waiting = [die for die in waiting if die != answer.die] + [answer.die] * earns
        elif isinstance(answer, Done):
            if dice:
                raise Waived
            return tuple(faces)


def unthrown(question: Roll) -> int:
    """The dice owed that no crit has earned: those that an override may take away."""
    return 0 if question.explodes and any(face in CRITS for face in question.faces) else question.owed


def check(question: Roll, answer: Thrown | Rerolled | Done) -> None:
    if isinstance(answer, Done):
        if question.owed and not question.waivable:
            raise Refused("dice_owed", str(question.owed))
        return
    faces = answer.faces if isinstance(answer, Thrown) else (answer.face,)
    for face in faces:
        if face not in die_for(question):
            raise Refused("wrong_face", face)
    if isinstance(answer, Rerolled):
        if answer.die not in question.rerollable:
            raise Refused("no_reroll")
    elif not faces:
        raise Refused("dice_owed", str(question.owed))
    elif len(faces) > question.owed:
        earned = count(faces, "")[1] if question.owed and question.explodes else 0
        if len(faces) > question.owed + earned:
            raise Refused("too_many_dice", str(question.owed))
