"""The states that a game can start from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from table.content.corrections import Correction
from table.content.model import Content
from table.rules.campaign import loadout, progress, setup
from table.rules.referee import Referee
from table.rules.rulebook import Refused
from table.rules.state import ACHIEVEMENTS, GUILDS, Figure, Guild, Held, Player, Record, Scene, State


@dataclass(frozen=True)
class PaperGuild:
    cards: Mapping[str, Sequence[str]]  # by hero
    coins: int = 0
    titles: Sequence[str] = ()
    curses: Mapping[str, str] = field(default_factory=dict)


def seated(players: Sequence[Player]) -> list[Player]:
    """Clockwise. Those who share a side of the table stay in the order given."""
    guilds = {player.guild for player in players}
    if not 2 <= len(players) == len(guilds) or not guilds <= set(GUILDS):
        raise Refused("bad_players")
    if any(player.seat not in range(4) or player.rival not in ("", "easy", "hard") for player in players):
        raise Refused("bad_players")
    return sorted(players, key=lambda player: player.seat)


def new_campaign(
    players: Sequence[Player],
    by_hand: bool = False,
    table_plays_monsters: bool = False,
    corrections: Sequence[Correction] = (),
) -> State:
    return State(
        guilds={player.guild: Guild(player) for player in seated(players)},
        by_hand=by_hand,
        table_plays_monsters=table_plays_monsters,
        corrections=list(corrections),
    )


def new_scenario(
    players: Sequence[Player],
    scenario: str = "",
    level: int = 1,
    by_hand: bool = False,
    table_plays_monsters: bool = False,
    corrections: Sequence[Correction] = (),
) -> State:
    """12.7"""
    if not 1 <= level <= len(progress.CIRCLES):
        raise Refused("bad_number", str(level))
    state = new_campaign(players, by_hand, table_plays_monsters, corrections)
    state.campaign, state.scenario, state.level = False, scenario, level
    return state


def laid_out(content: Content, scenario: str, figures: bool = True) -> Referee:
    """A scenario's map as it is set up, outside any game."""
    r = Referee(content, State(guilds={}, scene=Scene(scenario)))
    setup.lay_out(r)
    for monster in () if figures else r.on_board():
        r.put(monster, "")
    return r


def from_paper(
    content: Content,
    players: Sequence[Player],
    sheet: Sequence[Record],
    guilds: Mapping[str, PaperGuild],
    by_hand: bool = False,
    table_plays_monsters: bool = False,
    corrections: Sequence[Correction] = (),
) -> State:
    """A campaign begun without the table, taken up after its last upgrade phase."""
    state = new_campaign(players, by_hand, table_plays_monsters, corrections)
    if set(guilds) != set(state.guilds):
        raise Refused("bad_players")
    if len(sheet) >= len(progress.CIRCLES):
        raise Refused("bad_number", str(len(sheet)))
    for line in sheet:
        _known([line.scenario], list(content.scenarios))
        _known(list(line.achievements), ACHIEVEMENTS)
        _known([line.winner, *(guild for each in line.achievements.values() for guild in each)], list(guilds))
        achievements = {key: line.achievements.get(key, []) for key in ACHIEVEMENTS} | {
            "winner": [line.winner]
        }
        state.sheet.append(Record(line.scenario, line.winner, achievements, line.coins, line.deaths))
    for key, guild in state.guilds.items():
        _bring_in(content, state, guild, guilds[key])
    r = Referee(content, state)
    for key, paper in guilds.items():
        if refusal := loadout.problem(r, key, paper.cards):
            raise refusal
    state.level, state.phase = len(sheet) + 1, "choose_scenario"
    return state


def _bring_in(content: Content, state: State, guild: Guild, paper: PaperGuild) -> None:
    if len(paper.cards) != progress.HEROES:
        raise Refused("wrong_count", str(progress.HEROES))
    if not 0 <= paper.coins <= 99:
        raise Refused("bad_number", str(paper.coins))
    _known(list(paper.cards), [hero for hero in content.heroes if hero not in state.figures])
    _known(loadout.pooled(paper.cards), list(content.cards))
    _known(paper.titles, list(content.titles))
    _known(list(paper.curses.values()), ["", *content.curses])
    guild.heroes, guild.coins, guild.titles = list(paper.cards), paper.coins, list(paper.titles)
    for hero, cards in paper.cards.items():
        held = [Held(card) for card in cards]
        state.figures[hero] = Figure(
            hero, hero, guild.player.guild, curse=paper.curses.get(hero, ""), cards=held
        )


def _known(keys: Sequence[str], known: Sequence[str]) -> None:
    for key in keys:
        if key not in known:
            raise Refused("not_an_option", key)
