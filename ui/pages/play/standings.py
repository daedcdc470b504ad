"""For a TV across the room: each guild's name, coins, quests and heroes."""

from table.rules.campaign import quests
from ui.pages.build import Column, Grid, Panel, Row
from ui.pages.lookup.figures import life
from ui.pages.parts import FIT, Emblem, Part, Stat, Text
from ui.pages.viewer import Viewer


def standings(viewer: Viewer) -> Part:
    referee = viewer.referee

    def standing(guild: str) -> Part:
        score = referee.scene.scores.get(guild)
        head = Row(
            Emblem(guild, 30),
            Text(viewer.words.player(guild), "bold", shorten=True),
            Stat("coin", referee.state.guilds[guild].coins, "gold", "bold"),
            Stat("flag", f"{len(score.quests) if score else 0}/{quests.needed(referee)}", style="bold"),
        )
        heroes = (
            Row(Text(viewer.words.name(hero.id), "label", shorten=True), life(referee, hero), height=FIT)
            for hero in referee.heroes(guild)
        )
        return Panel(head, Column(*heroes, gap=0, look="dark", pad=4), look=guild, pad=4, gap=4)

    return Grid(*map(standing, referee.state.guilds), columns=2, height=FIT, role="guilds")
