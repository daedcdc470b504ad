import pytest

from tests.controller.conftest import seated  # noqa: F401
from tests.hardware.conftest import clock, program  # noqa: F401
from tests.ui.scenes import first_turn
from tests.voice.listening import Room

NAMES = {"blue": "Ana", "red": "Luis"}


@pytest.fixture
def room(tmp_path):
    """District of Hammers with Ana to play, and her Diva on E2 beside an orc."""
    rooms = []

    def enter(settings=(), state=None, **options):
        if state is None:
            state = first_turn(names=NAMES)
            state.figures["diva"].space = "E2"
        rooms.append(Room(tmp_path, state, settings, **options))
        return rooms[-1]

    yield enter
    for each in rooms:
        each.close()
