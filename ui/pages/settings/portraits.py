"""Photographing the heroes: lay a figure or a card under the board camera, and touch it in the picture."""

from functools import partial

from ui.i18n import _
from ui.pages.build import Choices, Pager, Row, Tile
from ui.pages.cards import portrait
from ui.pages.parts import Part, Text
from ui.pages.settings.watching import Watching
from ui.pages.viewer import Viewer

FIGURE, CARD = 0.045, 0.09  # of the picture's width


class Portraits(Watching):
    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer, "board")
        playing = (
            [hero for guild in viewer.referee.state.guilds.values() for hero in guild.heroes]
            if viewer.game
            else []
        )
        self.heroes = playing or list(viewer.words.content.heroes)
        self.hero, self.share = self.heroes[0], FIGURE

    def build(self) -> Part:
        hint = _("Lay {hero} under the camera, and touch it in the picture.")
        text = hint.format(hero=self.viewer.words.name(self.hero))
        heroes = Pager(self.heroes, self._tile, self.bookmark("heroes"), width=250)
        return self.page(
            _("Photograph the heroes"),
            Row(self.photo(self._take), heroes, gap=10),
            Text(_("The board camera gives no picture.") if self.picture is None else text, "label"),
            Choices(
                {FIGURE: _("Figure"), CARD: _("Card")}, self.share, partial(setattr, self, "share"), width=250
            ),
        )

    def _tile(self, hero: str) -> Part:
        row = Row(portrait(self.viewer, hero), Text(self.viewer.words.name(hero), "label", shorten=True))
        return Tile(row, on_tap=self.change(hero=hero), chosen=hero == self.hero, name=hero)

    def _take(self, x: float, y: float) -> None:
        picture, hero = self.picture, self.hero
        assert picture is not None
        height, width = picture.shape[:2]
        side = round(width * self.share)
        self.viewer.call(lambda table: table.album.portray(hero, picture, (x * width, y * height), side))
        self.viewer.change_settings({"screen.photos": True})
        self.hero = self.heroes[(self.heroes.index(hero) + 1) % len(self.heroes)]
