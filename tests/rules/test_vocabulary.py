"""Whatever `check` accepts plays as it reads. PAIRS=3000 runs the long version, from seed FIRST."""

import os
from random import Random

import pytest

from table.content import vocabulary as v
from tests.rules.any_effect import VARIED, accepted, any_pair, told_apart
from ui import i18n
from ui.text.effects import sentence

FIRST, PAIRS = int(os.environ.get("FIRST", "0")), int(os.environ.get("PAIRS", "126"))
POSITIONS = 20_000  # at most; most pairs part ways in the first dozen


@pytest.mark.parametrize("kind", VARIED, ids=lambda kind: kind.__struct_config__.tag)
def test_changing_any_key_of_an_effect_changes_the_game_and_the_wording_or_is_refused(kind):
    alike = []
    for seed in (seed for seed in range(FIRST, FIRST + PAIRS) if VARIED[seed % len(VARIED)] is kind):
        one, other, bearer = any_pair(seed)
        for language in i18n.languages() if kind is not v.Remind else ():  # that has its own text
            with i18n.speaking(language):
                assert sentence(one) != sentence(other)
        if not told_apart(one, other, bearer, Random(seed), POSITIONS):
            alike.append((seed, bearer, one, other))
    assert alike == []


def test_the_search_finds_no_difference_where_a_key_has_no_say():
    plain, needless = v.Heal(when="turn_start"), v.Heal(when="turn_start", only=("own_wound",))
    assert (accepted(plain, "hero"), accepted(needless, "hero")) == (True, False)
    assert not told_apart(plain, needless, "hero", Random(1), 100)
