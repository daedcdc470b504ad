"""The manual says what the code does."""

import re
import typing
from pathlib import Path

import pytest

from scripts import rules_page
from table.content import scenario, vocabulary
from ui.i18n import set_language
from ui.text.rules import RULES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_page_of_rules_is_up_to_date():
    set_language("en")
    assert rules_page.PAGE.read_text(encoding="utf-8") == rules_page.page()


def test_every_rule_has_a_test_named_after_it():
    tests = "".join(path.read_text() for path in (ROOT / "tests" / "rules").glob("test_*.py"))
    assert {f"{section}.{number}" for section, number in re.findall(r"def test_(\d+)_(\d+)_", tests)} == set(
        RULES
    )


def test_the_page_on_packs_has_every_word_of_the_vocabulary_and_the_kept_sample():
    page = (ROOT / "docs" / "packs.md").read_text(encoding="utf-8")
    kinds = (
        vocabulary.Trigger,
        vocabulary.Condition,
        vocabulary.Trait,
        vocabulary.Modifier,
        vocabulary.Action,
        vocabulary.Per,
        vocabulary.Whom,
    )
    words = [word for kind in kinds for word in typing.get_args(kind)]
    words += [rule.__struct_config__.tag for rule in typing.get_args(scenario.AnyRule)]
    words += [
        key
        for kind in (vocabulary.Effect, scenario.Quest, scenario.Scenario)
        for key in kind.__struct_fields__
    ]
    assert [word for word in words if f"`{word}`" not in page] == []
    assert (ROOT / "tests/samples/packs/version-1.toml").read_text(encoding="utf-8") in page


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if heading:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
