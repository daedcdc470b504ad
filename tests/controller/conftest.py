import pytest

from tests.controller.rig import Hands


@pytest.fixture
def seated():
    made = []

    def sit(*arguments, **options):
        made.append(Hands(*arguments, **options))
        return made[-1]

    yield sit
    for hands in made:
        hands.evening.close()
