"""A figure's state, at a glance."""

from typing import TYPE_CHECKING

from table.rules.referee import Referee
from table.rules.state import Figure
from ui.widgets import Icon, Part, Row, Space, Stat, Text, Tile, theme
from ui.widgets.buttons import Action
from ui.widgets.cards import icon_for

if TYPE_CHECKING:
    from ui.app import App

HEART = theme.rgb("ff6b5e")


def life(referee: Referee, figure: Figure, style: str = "label") -> Part:
    whole = referee.life(figure, referee.scene.active)
    if figure.guild and not figure.space:
        return Stat("skull", "", style=style)
    return Stat("heart", f"{max(0, whole - figure.wounds)}/{whole}", HEART, style)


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
        shown += [Stat("boot", card.move), Stat("coin", card.coins, theme.GOLD)] if every else []
    if every and (rerolls := referee.rerolls(figure)):
        shown.append(Stat("reroll", rerolls))
    return shown + ([Icon("dazed", 17, theme.GOLD)] if figure.dazed else [])


class HeroButton(Tile):
    """A hero's name, life and cards; the exhausted ones are faint."""

    def __init__(self, app: "App", hero: Figure, on_tap: Action | None, chosen: bool) -> None:
        referee = app.referee
        faint = theme.faded(theme.CREAM, 0.22)
        cards = (
            Icon(icon_for(referee.content, held.card), 15, faint if held.exhausted else None)
            for held in hero.cards
        )
        super().__init__(
            Text(app.words.name(hero.id), "label", align="center", shorten=True),
            Row(Space(), life(referee, hero), Icon("dazed", 15) if hero.dazed else None, Space(), gap=2),
            Row(Space(), *cards, Space(), gap=1, height=16),
            on_tap=on_tap,
            look=hero.guild if chosen else "plain",
            chosen=chosen,
            enabled=on_tap is not None,
            pad=4,
            gap=0,
            name=hero.id,
        )
