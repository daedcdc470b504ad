"""What the players hear as they play."""

import pytest

from hardware.device import DeviceError, State
from table.controller import commands
from table.devices import GUIDE_WIRING
from table.highlights import Highlight, highlights
from table.rules import answers as a
from table.rules import events as e
from table.rules.state import Token
from table.virtual.speaker import VirtualSpeaker
from tests.ui.scenes import first_turn, ready
from tests.voice.listening import Ear
from ui.i18n import speaking
from ui.text import Words

ORC = "orc_marauder#1"
ATTACK = a.Attack("diva", "s-01", ORC)


def thrown(faces):
    return a.Thrown(tuple(faces.replace("crit", "attack-crit").split()))


def test_an_attack_is_told_from_the_turn_to_the_payback_and_says_who_rolls(room):
    t = room()
    assert "Ana" in t.listen()
    assert t.answer(ATTACK).listen() == "Diva attacks the Orc Marauder. Ana, 3 black dice."
    assert t.answer(thrown("crit bow bow")).listen() == "[crit] Crit! Ana, 1 more die."
    heard = t.answer(thrown("bow")).listen()
    assert heard.startswith("[hit] ") and "1 wound" in heard
    assert heard.endswith("Payback! The Orc Marauder may move and attack Diva. Luis moves it.")


def test_a_guard_and_a_death_in_spanish(room):
    t = room({"screen.language": "es"})
    t.listen()
    heard = t.answer(a.Move("diva", ("F2",))).listen()
    assert heard == "¡Alerta! El Saqueador orco ataca a Diva. Luis, 3 dados negros."
    t.send(commands.Undo()).listen()
    t.answer(ATTACK).listen()
    heard = t.answer(thrown("sword sword sword")).listen()
    assert heard.startswith("[death] ¡Exterminio! ") and "l Saqueador orco" in heard
    assert heard.endswith("[coin] una moneda para Ana. Gesta de Ana: 1 de 3.")


def test_it_stops_in_mid_word_when_people_have_acted_and_says_nothing_that_was_undone(room):
    t = room()
    t.listen()
    t.answer(ATTACK).wait(0.3).answer(thrown("sword sword sword"))
    assert t.speaker.cut_short == 1
    heard = t.send(commands.Undo()).listen()
    assert "Undone" in heard and heard.endswith("Ana, 3 black dice.")
    assert "coin" not in heard and "Overkill" not in heard


def test_a_correction_silences_what_was_still_to_be_said(room):
    t = room()
    t.listen()
    heard = t.answer(ATTACK, thrown("sword sword sword"), a.SetCoins("blue", 0)).listen()
    assert "Corrected" in heard and "1 coin for" not in heard


def test_the_lower_level_says_what_is_owed_but_no_result(room):
    t = room({"voice.level": "owed", "voice.sounds": False})
    assert t.answer(ATTACK).listen().endswith("Ana, 3 black dice.")
    assert t.answer(thrown("sword bow bow")).listen().startswith("Payback!")


def test_turned_off_it_opens_no_speaker(room):
    t = room({"voice.level": "off"}).answer(ATTACK).wait(3)
    assert (t.heard, hasattr(t, "speaker"), t.table.view.notices) == ([], False, ())
    t.send(commands.ChangeSettings({"voice.level": "all"})).send(commands.AskVoice())
    assert t.listen().endswith("Ana, 3 black dice.")


def test_the_turns_are_called_in_several_ways(room):
    t, calls = room(), set()
    for _round in range(3):
        calls.add(t.listen().replace("Ana", "").replace("Luis", ""))
        t.answer(a.Activate("maya" if t.game.question.who == "blue" else "wisp"), a.Done())
    assert len(calls) > 1


def test_an_unplugged_speaker_is_a_notice_and_on_its_return_nothing_old_is_said(room):
    class Loose(VirtualSpeaker):
        plugged = True

        def _connect(self):
            self._work(0)
            super()._connect()

        def _work(self, now):
            if not self.plugged:
                raise DeviceError(State.MISSING)
            return super()._work(now)

    t = room(speaker=Loose)
    t.listen()
    t.speaker.plugged = False
    t.wait(1).answer(ATTACK, thrown("sword sword sword")).wait(1)
    assert [(each.kind, each.subject) for each in t.table.view.notices] == [("device", "speaker")]
    t.speaker.plugged = True
    assert (t.wait(2).listen(), t.table.view.notices) == ("", ())


def test_a_scenario_opens_with_its_goal_and_a_rival_is_introduced(room):
    heard = room(state=ready(rivals=("red",))).listen()
    assert "Fetch one, or kill three monsters." in heard
    assert "I play for Fox, with Grom, Scarlet, and Wisp." in heard


def test_a_rival_says_what_it_does_once_and_before_what_comes_of_it(room):
    state = first_turn(rivals=("red",))
    state.scene.active, state.figures["grom"].wounds = "red", 4
    state.figures["grom"].space = "E8"
    state.scene.tokens.append(Token("healing", "", "grom"))
    heard = room({"dice.rivals": "table"}, state).wait(60).listen()
    assert heard.count("Grom drinks a potion") == 1
    assert heard.index("I play for Fox.") < heard.index("Grom drinks") < heard.index("Grom heals 4 wounds.")


def test_a_guided_game_explains_each_rule_once_and_then_takes_its_leave(room):
    t = room({"play.guided": True})
    assert "It may move three spaces" in t.listen()
    assert "Swords hit in melee" in t.answer(ATTACK).listen()
    assert "may move and hit back" in t.answer(thrown("bow bow bow")).listen()
    assert "Swords hit in melee" not in t.answer(a.PayBack(ORC)).listen()
    assert "I will stop explaining" in t.answer(a.EndScenario("blue")).listen()
    assert not t.answer(a.Done()).wait(0.2).table.settings.play.guided


@pytest.fixture
def overheard(seated):
    """At the cameras, where Diva stands beside an orc."""
    hands = seated("E2")
    ear = Ear(hands.table, lambda: hands.evening.now)
    step = hands.table.step
    hands.table.step = lambda: (ear.voice.step(), step())[1]
    hands.send(commands.ChangeSettings({"screen.language": "en"}))
    hands.wait(2)
    ear.heard.clear()
    yield hands, ear.heard
    ear.voice.close()


def test_a_finger_is_answered_at_once_and_the_button_repeats_it(overheard):
    t, heard = overheard
    t.top.point_at(t.top.find(ORC, "E3"))
    t.wait(0.9)
    assert heard == ["Diva,"]
    t.top.point_at(None)
    t.wait(4)
    assert heard == ["Diva,", "Rusty blade, on the Orc Marauder:", "3 dice"]
    t.evening.pins.press(GUIDE_WIRING["buttons.repeat"])
    t.wait(4)
    assert heard == heard[:3] * 2


def test_a_forgotten_payback_is_said_by_name(overheard):
    t, heard = overheard
    t.touch(ATTACK)
    t.throw("bow", "bow", "bow")
    t.carry("scarlet", "E9")
    t.wait(6)
    assert heard.count("The Orc Marauder's payback was skipped.") == 1


def test_places_go_by_what_stands_near_them(room):
    words = Words(room().game.referee)
    with speaking("es"):
        assert words.placed(ORC) == "Saqueador orco junto a Diva"
        assert words.spot("F6") == "sobre la ficha azul (F6)"
        assert words.fluent("Diva ataca a Hermana del Dolor y huye de Trol.") == (
            "Diva ataca a la Hermana del Dolor y huye del Trol."
        )


def test_the_highlights_are_the_best_roll_the_feud_and_the_luck():
    def roll(hero, hits, crits):
        return e.Rolled(hero, "attack", ("sword",) * 4, hits, crits)

    events = [roll("diva", 2, 0), roll("grom", 4, 3), roll(ORC, 9, 9), e.Struck("diva", ORC, 2, 0, 2)]
    events += [e.Struck("diva", "grom", 2, 1, 1), e.Struck("wisp", "maya", 2, 0, 2)]
    assert highlights(first_turn(), events) == (
        Highlight("best_roll", ("grom",), 4, 4),
        Highlight("feud", ("blue", "red"), 3, 2),
        Highlight("luck", ("red",), 3, 4),
    )
    assert highlights(first_turn(), [roll("diva", 1, 0)]) == ()


def test_the_highlights_are_told_after_the_win(room):
    t = room().answer(ATTACK, thrown("sword sword sword"))
    t.listen()
    heard = t.answer(a.EndScenario("blue")).listen()
    assert heard.index("[victory]") < heard.index("Best roll: Diva, with 3 hits.")
