import pytest

from ui.i18n import set_language


@pytest.fixture
def ui(tmp_path):
    """The app at its home screen: 800x480, in English."""
    from tests.ui.driver import Driver

    with Driver(tmp_path) as driver:
        yield driver
    set_language("en")
