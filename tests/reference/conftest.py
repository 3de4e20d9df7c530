import io
from itertools import count

import pytest
from django.core.management import call_command


@pytest.fixture
def command(db):
    """Run a command in this process, and give what it printed."""

    def run(*args):
        call_command(*map(str, args), stdout=(output := io.StringIO()))
        return output.getvalue()

    return run


@pytest.fixture
def load(command, tmp_path):
    """Import files with these contents, in one command."""
    paths = (tmp_path / f"file-{number}" for number in count(1))

    def load(*contents):
        files = [next(paths) for _ in contents]
        for path, content in zip(files, contents, strict=True):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return command("data", "import", *files)

    return load


@pytest.fixture
def official(shared):
    """The text of a real edition, by its date's digits."""
    return lambda day: (shared / f"data/cr/MagicCompRules-{day}.txt").read_text("utf-8-sig")
