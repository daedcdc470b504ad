"""A figure's state, at a glance."""

from table.rules.referee import Referee
from table.rules.state import Figure
from ui.pages.build import Do, Row, Tile
from ui.pages.cards import icon_for, portrait
from ui.pages.parts import Icon, Part, Space, Stat, Text
from ui.pages.viewer import Viewer


def life(referee: Referee, figure: Figure, style: str = "label") -> Part:
    whole = referee.life(figure, referee.scene.active)
    if figure.guild and not figure.space:
        return Stat("skull", "", style=style)
    return Stat("heart", f"{max(0, whole - figure.wounds)}/{whole}", "heart", style)


def numbers(referee: Referee, figure: Figure, every: bool = False) -> list[Part]:
    shown = [life(referee, figure)]
    if defense := referee.defense(figure):
        shown.append(Stat("shield", defense))
    if not figure.guild:
        card = referee.monster_card(figure, referee.scene.active)
        shown.append(
            Stat("sword" if referee.content.monsters[figure.kind].attack == "melee" else "bow", card.dice)
        )
        shown += [Stat("skull", card.overkill)] if card.overkill else []
        shown += [Stat("boot", card.move), Stat("coin", card.coins, "gold")] if every else []
    if every and (rerolls := referee.rerolls(figure)):
        shown.append(Stat("reroll", rerolls))
    if marks := referee.marks_on(figure):
        shown.append(Stat("target", len(marks), "gold"))
    return shown + ([Icon("dazed", 17, "gold")] if figure.dazed else [])


def HeroButton(viewer: Viewer, hero: Figure, on_tap: Do | None, chosen: bool) -> Part:
    """A hero's name, life and cards; the exhausted ones are faint."""
    referee, face = viewer.referee, portrait(viewer, hero.id, 22)
    cards = (Icon(icon_for(referee.content, held.card), 15, "faint" * held.exhausted) for held in hero.cards)
    return Tile(
        Text(viewer.words.name(hero.id), "label", align="center", shorten=True),
        Row(Space(), face, life(referee, hero), Icon("dazed", 15) if hero.dazed else None, Space(), gap=2),
        Row(Space(), *cards, Space(), gap=1, height=16),
        on_tap=on_tap,
        look=hero.guild if chosen else "plain",
        chosen=chosen,
        enabled=on_tap is not None,
        pad=4,
        gap=0,
        name=hero.id,
    )
