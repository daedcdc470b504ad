"""What must hold after any answer, in any game."""

from contextlib import suppress
from random import Random

import msgspec
import pytest

from table.bots import matches
from table.content.corrections import Correction
from table.content.packs import base_box, every_box
from table.rules import answers as a
from table.rules import legal
from table.rules.campaign import progress, quests, start
from table.rules.game import Game
from table.rules.invariants import Audit, board_faults
from table.rules.rulebook import Refused
from table.rules.state import kind_of
from tests.rules.board import Table
from ui.text import Words

BOX = base_box()
BOXES = (BOX, every_box())
SCENARIOS = list(BOX.scenarios)


def scenario_game(number):
    state = start.new_scenario(
        matches.players(2 + number % 3), SCENARIOS[number % len(SCENARIOS)], 1 + number % 6
    )
    return Game(BOXES[number % 2], state)


def either_bot(game, rng):
    """Random play alone would seldom get to a fight."""
    return matches.answer_of("mixed", game, rng)


@pytest.mark.parametrize("number", range(33))
def test_figures_cards_tokens_and_coins_are_conserved(number):
    game, rng = scenario_game(number), Random(number)
    audit = Audit(game)
    while game.question and game.question_id < 500:
        assert list(audit.faults(game.answer(either_bot(game, rng)))) == []


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda t: setattr(t.r.state.guilds["red"], "coins", 3), "purses"),
        (lambda t: t["A"].cards.pop(), "cards differ"),
        (lambda t: setattr(t["A"], "space", "B1"), "who stands where"),
        (lambda t: setattr(t["o"], "wounds", 2), "has 2 wounds"),
        (lambda t: t.r.scene.tokens.pop(), "token has appeared or vanished"),
        (lambda t: t.r.scene.spawn_tile.append(t["o"].id), "spawn tile"),
    ],
)
def test_the_audit_finds_a_planted_fault(spoil, fault):
    t = Table("A . o ?")
    audit = Audit(t.game)
    assert list(audit.faults([])) == []
    spoil(t)
    assert fault in " ".join(audit.faults([]))


@pytest.mark.parametrize("number", range(11))
def test_replaying_gives_the_live_state_and_so_does_undoing_and_answering_again(number):
    game, rng, journal = scenario_game(number), Random(number), []
    while game.question and len(journal) < 250:
        undone, answer = game.fork(), either_bot(game, rng)
        assert (undone.snapshot(), undone.question) == (game.snapshot(), game.question)
        assert undone.answer(answer) == game.answer(answer)
        assert undone.snapshot() == game.snapshot()
        journal.append(msgspec.json.encode(answer))
    replayed = scenario_game(number)
    for stored in journal:
        replayed.answer(msgspec.json.decode(stored, type=a.AnyAnswer))
    assert replayed.snapshot() == game.snapshot()


@pytest.mark.parametrize("number", range(4))
def test_every_listed_answer_is_legal_and_a_refused_one_changes_nothing(number):
    game, rng, earlier = scenario_game(3 * number), Random(number), []
    while game.question and game.question_id < 150:
        for option in legal.options(game.referee, game.question):
            game.check(option)
        before = game.snapshot()
        for answer in earlier[-20:]:
            with suppress(Refused):
                game.check(answer)
        assert game.snapshot() == before
        earlier.append(either_bot(game, rng))
        game.answer(earlier[-1])


def any_override(game, rng):
    r, pick = game.referee, rng.choice
    involved = [getattr(game.question, name, "") for name in ("figure", "hero", "active")]
    figure = pick([key for key in involved if key] * 20 + list(r.figures) or [""])
    space, guild, flag = pick([*r.at, ""]), pick(r.order()), rng.random() < 0.5
    held = [each.card for each in r.figures[figure].cards] if figure in r.figures else []
    players = [each.player for each in r.state.guilds.values()]
    return pick(
        [
            a.SetSpace(figure, space),
            a.SetSpace(figure, ""),
            a.AddMonster(pick(list(BOX.monsters)), space),
            a.SetOnSpawnTile(figure, flag),
            a.SetFigure(figure, pick(("wounds", "deaths", "dazed", "exhausted", "marks")), rng.randrange(4)),
            a.SetCurse(figure, pick(["", *BOX.curses])),
            a.SetCoins(guild, rng.randrange(12)),
            a.SetDoor(pick([*r.scene.open_doors, ""]), flag),
            a.SetCard(figure, pick(list(BOX.cards)), "gained"),
            a.SetCard(figure, pick([*held, ""]), pick(("fresh", "exhausted", "lost"))),
            a.SetToken(pick(("face_down", "red", "healing", "trap")), pick((space, figure)), flag),
            a.SetSpawnToken("bow+bow", space),
            a.SetQuest(guild, pick([*quests.in_play(r), ""]), flag),
            a.SetTitle(guild, pick(list(BOX.titles)), flag),
            a.AddDice(rng.randrange(-3, 4)),
            a.Correct(
                Correction(
                    kind_of(figure), pick(("life", "defense")), rng.randrange(1, 5), r.scene.level // 2
                )
            ),
            a.Correct(Correction(kind_of(figure), pick(("amount", "by_hand")), rng.randrange(3))),
            a.SetPlayers(tuple(msgspec.structs.replace(each, seat=rng.randrange(4)) for each in players)),
            a.SetOptions(flag, False),
            a.GiveTurn(guild),
            a.EndScenario(guild) if rng.random() < 0.3 else a.AddDice(1),
        ]
    )


@pytest.mark.parametrize("seed", range(20))
def test_overrides_at_any_moment_leave_a_game_that_goes_on_and_replays(seed):
    game, rng = Game(BOXES[seed % 2], start.new_campaign(matches.players(2 + seed % 3))), Random(seed)
    while game.question and game.question_id < 900:
        answer = any_override(game, rng) if rng.random() < 0.3 else either_bot(game, rng)
        try:
            game.check(answer)
        except Refused:
            assert isinstance(answer, a.Override)
            continue
        assert all(map(Words(game.referee).event, game.answer(answer)))
        assert list(board_faults(game)) == []
        if rng.random() < 0.1:
            assert game.fork().snapshot() == game.snapshot()


@pytest.mark.parametrize("count", [2, 3, 4])
def test_greedy_bots_finish_a_campaign(count):
    players = matches.players(count)
    game = Game(BOX, start.new_campaign(players))
    for _ in matches.play_out(game, {player.guild: "greedy" for player in players}, Random(count)):
        pass
    assert progress.winner(game.state) in game.state.guilds
