"""The manual says what the code does."""

import re
import typing
from pathlib import Path

import pytest

from scripts import rules_page
from table.content import model, scenario, vocabulary
from ui.text.rules import RULES

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.parametrize("language", rules_page.PAGES)
def test_the_page_of_rules_is_up_to_date(language):
    assert rules_page.PAGES[language].read_text(encoding="utf-8") == rules_page.page(language)


def test_the_pages_for_players_and_builders_are_in_spanish_too_and_name_buttons_as_the_screen_does():
    rows = re.findall(
        r"^\| (?:Players|Builders) .*", (ROOT / "README.md").read_text(encoding="utf-8"), re.MULTILINE
    )
    spanish = {page.name: page.read_text(encoding="utf-8") for page in (ROOT / "docs/es").glob("*.md")}
    assert len(rows) == 2 and set(re.findall(r"docs/(\w+\.md)", " ".join(rows))) <= set(spanish)
    catalogue = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "ui/locale/es").glob("*.po"))
    del spanish["rules.md"], spanish["README.md"]
    labels = set(re.findall(r"\*\*([¿A-Z][^*.:(]*)\*\*", " ".join(" ".join(spanish.values()).split())))
    assert len(labels) > 40
    assert [label for label in labels if f'"{label}"' not in catalogue and "se ha probado" not in label] == []


def test_every_rule_has_a_test_named_after_it():
    tests = "".join(path.read_text() for path in (ROOT / "tests" / "rules").glob("test_*.py"))
    assert {f"{section}.{number}" for section, number in re.findall(r"def test_(\d+)_(\d+)_", tests)} == set(
        RULES
    )


def literals(hint):
    if typing.get_origin(hint) is typing.Literal:
        return typing.get_args(hint)
    return [word for inner in typing.get_args(hint) for word in literals(inner)]


def test_the_page_on_packs_has_every_word_of_the_vocabulary_and_the_kept_sample():
    page = (ROOT / "docs" / "packs.md").read_text(encoding="utf-8")
    effects = typing.get_args(vocabulary.AnyEffect)
    words = [kind.__struct_config__.tag for kind in (*effects, *typing.get_args(scenario.AnyRule))]
    for kind in (*effects, vocabulary.Cost, model.Hero, scenario.Quest, scenario.Scenario):
        words += kind.__struct_fields__
    for kind in effects:
        words += [word for hint in typing.get_type_hints(kind).values() for word in literals(hint)]
    assert [word for word in words if f"`{word}`" not in page] == []
    assert (ROOT / "tests/samples/packs-2/version-2.toml").read_text(encoding="utf-8") in page


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if heading:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert heading in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
