"""Which card each hero reaches for first, as this campaign's journal shows."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from table.evidence.explanation import Usual
from table.rules.answers import Attack, Rest
from table.saves import Step

LOOKED_AT = 600  # steps: about two scenarios


def usual_cards(steps: Iterable[Step]) -> Usual:
    """A card that was used before another, with no rest between, was preferred. The oldest come first."""
    preferred: Counter[tuple[str, str, str]] = Counter()
    used: dict[str, list[Attack]] = defaultdict(list)  # by guild, since its last rest
    for step in steps:
        if isinstance(step.answer, Rest):
            used[step.who].clear()
        elif isinstance(attack := step.answer, Attack):
            earlier = (each for each in used[step.who] if each.hero == attack.hero)
            preferred.update((attack.hero, each.card, attack.card) for each in earlier)
            used[step.who].append(attack)
    return preferred
