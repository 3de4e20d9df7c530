import pytest

from records.reading import read
from records.replaying import replay


@pytest.fixture(scope="session")
def play():
    """Replay the first game of a text."""
    return lambda text, cards=None: replay(read(text).games[0], cards)


@pytest.fixture(scope="session")
def every_form(request):
    """A game of our own that uses every form of statement, in the format's own layout."""
    return (request.config.rootpath / "tests/records/every-form.mtgr").read_text("utf-8")
