import pytest

from replay import page_of


@pytest.fixture(scope="session")
def hunt(tmp_path_factory):
    return page_of(tmp_path_factory.mktemp("hunt"), "hunt")
