import pytest

from table.saves import Library


@pytest.fixture
def library(tmp_path):
    with Library(tmp_path / "mis partidas? 100% #1") as library:  # a name that no URI or glob may trip on
        yield library
