"""The real table and its voice on a simulated clock, with a synthesiser that takes no time."""

from concurrent.futures import Future

from hardware.speaker import Clip
from table.controller import commands
from table.controller.core import Controller
from table.settings import Settings, changed, to_toml
from table.virtual.speaker import VirtualSpeaker
from ui.voice.pronunciation import accent
from ui.voice.voice import Voice

TICK = 0.1
LETTERS_A_SECOND = 15


class Ear:
    """Listens at a table. `heard` has each sentence as it begins, and each sound in brackets."""

    def __init__(self, table, clock, speaker=VirtualSpeaker):
        def plug_in(card, clock):
            self.speaker = speaker(card, clock)
            return self.speaker

        self.heard = []
        self.voice = Voice(table, table.send, clock, plug_in)
        self.voice.studio.make = self._make
        self.voice.on_piece = lambda _line, piece: self.heard.append(self._spelt(piece))

    @staticmethod
    def _spelt(piece):
        return piece.sentence.replace(accent("en").respell["Diva"], "Diva") or f"[{piece.sound}]"

    @staticmethod
    def _make(piece):
        clip = Future()
        clip.set_result(Clip(bytes(2 * max(2, len(piece.sentence))), LETTERS_A_SECOND))
        return clip


class Room(Ear):
    """A game that is played by touch."""

    def __init__(self, folder, state, settings=(), speaker=VirtualSpeaker):
        wanted = changed(Settings(), {"screen.language": "en", **dict(settings)})
        (folder / "settings.toml").write_text(to_toml(wanted))
        self.now = 0.0
        self.table = Controller(folder / "settings.toml", folder, lambda: self.now, seed=1)
        super().__init__(self.table, lambda: self.now, speaker)
        self.send(commands.NewGame(state))

    @property
    def game(self):
        return self.table.view.game

    def send(self, command):
        self.table.send(command).result()
        self.voice.step()
        return self

    def answer(self, *answers):
        for answer in answers:
            self.send(commands.Reply(answer, self.game.question_id))
        return self

    def wait(self, seconds):
        for _ in range(round(seconds / TICK)):
            self.now += TICK
            self.table.step()
            self.voice.step()
        return self

    def listen(self):
        """All that was said since the last time, once the voice has finished."""
        self.wait(2 * TICK)
        while self.speaker.busy:
            self.wait(TICK)
        heard, self.heard[:] = " ".join(self.heard), []
        return heard

    def close(self):
        self.voice.close()
        self.table.close()
