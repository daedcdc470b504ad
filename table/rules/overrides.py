"""The players set the table straight. An override changes the state and triggers nothing.

The rules never lose a figure, only its space, and look at the table afresh after every question; so an
override is safe in the middle of anything.
"""

from collections.abc import Container

from table.content.corrections import corrected
from table.content.limits import MAX_DICE
from table.rules import answers as a
from table.rules.board import routes, tokens
from table.rules.board.spawning import SPAWN_PAIRS
from table.rules.campaign import loadout, purse, quests, start
from table.rules.combat import damage, dice
from table.rules.effects import marks
from table.rules.events import Moved, Overridden
from table.rules.questions import Question, Roll
from table.rules.referee import Referee
from table.rules.rulebook import Refused
from table.rules.state import FACE_DOWN, GUILDS, Token

MOST = 999  # coins
AT_ANY_TIME = a.SetCoins | a.SetTitle | a.SetCard | a.SetCurse | a.Correct | a.SetPlayers | a.SetOptions


def check(r: Referee, question: Question, override: a.Override) -> None:
    phases = ("turn",) if isinstance(override, a.GiveTurn | a.EndScenario) else ("set_up", "turn")
    if not isinstance(override, AT_ANY_TIME) and r.state.phase not in phases:
        raise Refused("no_scenario")
    heroes = [key for key, figure in r.figures.items() if figure.guild]
    match override:
        case a.SetSpace(figure, space):
            _known(figure, r.figures)
            if space and space != r.figures[figure].space:
                _check_room(r, space)
        case a.AddMonster(kind, space):
            _known(kind, r.content.monsters)
            _check_room(r, space)
        case a.SetOnSpawnTile(figure, there):
            _known(figure, [key for key in r.figures if key not in heroes])
            if there and figure not in r.scene.spawn_tile:
                _within(len(r.scene.spawn_tile) + 1, 1, damage.SPAWN_TILE_PLACES)
        case a.SetFigure(figure, what, value):
            _known(figure, r.figures)
            most = {"wounds": r.life(r.figures[figure]) - 1, "deaths": 99, "dazed": 1, "exhausted": 1}
            most["marks"] = 0  # they can only be taken off
            _known(what, most)
            _within(value, 0, most[what])
            if what in ("wounds", "dazed") and not r.figures[figure].space:
                raise Refused("off_board", figure)
        case a.SetCurse(hero, curse):
            _known(hero, heroes)
            _known(curse, ["", *r.content.curses])
        case a.SetCoins(guild, coins):
            _known(guild, r.state.guilds)
            _within(coins, 0, MOST)
        case a.SetDoor(edge):
            _known(edge, r.scene.open_doors)
        case a.SetCard(hero, card, state):
            _known(hero, heroes)
            _known(state, ("fresh", "exhausted", "gained", "lost"))
            _known(
                card, r.content.cards if state == "gained" else [held.card for held in r.figures[hero].cards]
            )
        case a.SetToken(kind, where, there):
            _known(where, [*r.at, *(hero for hero in heroes if r.figures[hero].space)])
            possible = [*r.content.tokens, *GUILDS, *[FACE_DOWN] * (where in r.at)]
            _known(kind, possible if there else [token.kind for token in _tokens_at(r, where)])
        case a.SetSpawnToken(pair, space):
            _known(pair, SPAWN_PAIRS)
            _known(space, ["", *r.at])
        case a.SetQuest(guild, quest):
            _known(guild, r.state.guilds)
            _known(quest, [key for key in quests.in_play(r) if key != quests.PVP + guild])
        case a.SetTitle(guild, title):
            _known(guild, r.state.guilds)
            _known(title, r.content.titles)
        case a.AddDice(more):
            if not isinstance(question, Roll) or question.purpose == "spawn":
                raise Refused("not_asked")
            _within(more, -dice.unthrown(question), MAX_DICE - question.owed)
        case a.Correct(correction):
            try:
                corrected(r.content, [correction])
            except ValueError as error:
                raise Refused("bad_number", str(correction.value)) from error
        case a.SetPlayers(players):
            if {player.guild for player in start.seated(players)} != set(r.state.guilds):
                raise Refused("bad_players")
        case a.GiveTurn(guild) | a.EndScenario(guild):
            _known(guild, r.state.guilds)


def _known(key: str, known: Container[str]) -> None:
    if key not in known:
        raise Refused("unknown", key)


def _within(value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise Refused("bad_number", str(value))


def _check_room(r: Referee, space: str) -> None:
    _known(space, r.at)
    if not r.has_room(space):
        raise Refused("full", space)


def _tokens_at(r: Referee, where: str) -> list[Token]:
    return [token for token in r.scene.tokens if where in (token.space, token.holder)]


def apply(r: Referee, override: a.Override) -> bool:
    """True if the stage that was being played is to be dropped."""
    assert isinstance(override, a.AnyOverride)
    r.say(Overridden(override))
    _on_the_board(r, override)
    _off_the_board(r, override)
    r.forget()
    if isinstance(override, a.GiveTurn):
        r.scene.active, r.scene.extra_turns = override.guild, 0
    elif isinstance(override, a.EndScenario):
        r.scene.winner, r.state.phase = override.winner, "result"
    else:
        damage.spare(r)
        return False
    _settle(r)
    return True


def _on_the_board(r: Referee, override: a.Override) -> None:
    scene = r.scene
    match override:
        case a.SetSpace(figure, space):
            _place(r, figure, space)
        case a.AddMonster(kind, space):
            _place(r, r.new_monster(kind).id, space)
        case a.SetOnSpawnTile(figure, there):
            if there or figure in scene.spawn_tile:
                _place(r, figure, "")
            scene.spawn_tile += [figure] * there
        case a.SetFigure(figure, "marks"):
            marks.clear(r, lambda mark: mark.figure == figure)
        case a.SetFigure(figure, what, value):
            setattr(r.figures[figure], what, bool(value) if what in ("dazed", "exhausted") else value)
            if what == "wounds":
                r.turn.dying.pop(figure, None)
        case a.SetDoor(edge, is_open):
            scene.open_doors[edge] = is_open
        case a.SetToken(kind, where, True):
            scene.tokens.append(Token(kind, space=where) if where in r.at else Token(kind, holder=where))
        case a.SetToken(kind, where, False):
            token = next(token for token in _tokens_at(r, where) if token.kind == kind)
            token.space = token.holder = ""
            scene.tokens.remove(token)
        case a.SetSpawnToken(pair, space):
            scene.spawn_tokens.pop(pair, None)
            scene.spawn_tokens |= {pair: space} if space else {}
        case a.SetQuest(guild, quest, done):
            score = scene.scores[guild]
            score.quests = [each for each in score.quests if each != quest] + [quest] * done
            score.progress.pop(quest, None)
            contenders = [each for each in (scene.winner, guild, *r.order()) if each]
            scene.winner = next((each for each in contenders if quests.has_won(r, each)), "")
        case a.AddDice(more):
            r.turn.added_dice += more


def _off_the_board(r: Referee, override: a.Override) -> None:
    state = r.state
    match override:
        case a.SetCurse(hero, curse):
            r.figures[hero].curse = curse
        case a.SetCoins(guild, coins):
            purse.pay(r, guild, coins - state.guilds[guild].coins, "override")
        case a.SetCard(hero, card, "gained"):
            loadout.gain(r, r.figures[hero], card)
        case a.SetCard(hero, card, "lost"):
            loadout.discard(r, r.figures[hero], card)
        case a.SetCard(hero, card, wanted):
            copies = [held for held in r.figures[hero].cards if held.card == card]
            held = max(copies, key=lambda held: held.exhausted == (wanted == "fresh"))
            held.exhausted, held.uses = wanted == "exhausted", 0
        case a.SetTitle(guild, title, is_held):
            titles = state.guilds[guild].titles
            titles[:] = [each for each in titles if each != title] + [title] * is_held
        case a.Correct(fix):
            same = fix.entry, fix.number, fix.card
            state.corrections = [
                old for old in state.corrections if (old.entry, old.number, old.card) != same
            ]
            state.corrections.append(fix)
            r.reload()
        case a.SetPlayers(players):
            state.guilds = {player.guild: state.guilds[player.guild] for player in start.seated(players)}
            for player in players:
                state.guilds[player.guild].player = player
        case a.SetOptions(by_hand, table_plays_monsters):
            state.by_hand, state.table_plays_monsters = by_hand, table_plays_monsters


def _place(r: Referee, key: str, space: str) -> None:
    figure = r.figures[key]
    if key in r.scene.spawn_tile:
        r.scene.spawn_tile.remove(key)
    if space:
        r.put(figure, space)
    elif figure.space:
        tokens.drop(r, figure, figure.space)
        damage.lift(r, figure)


def _settle(r: Referee) -> None:
    """Leaves nothing half done: nobody dying, and nobody in the middle of crossing a full space."""
    r.turn.dying.clear()
    damage.spare(r)
    walker = r.figures[r.turn.heading[0]] if r.turn.heading else None
    for figure in [*[walker] * bool(walker), *reversed(r.on_board())]:
        if figure and figure.space and not routes.may_stop(r, figure, figure.space):
            for space in r.nearest_room(figure.space)[:1]:
                r.say(Moved(figure.id, figure.space, space, "no_room"))
                r.put(figure, space)
