"""What users stored with a release opens whole: the same addresses show the same scores.

`released/85f9ba2/` holds a database and a backup of that release's demo, with study attempts, mock
exams and an assigned exam, finished and not, and what its pages showed. Never make them again.
"""

import lzma
from pathlib import Path

import pytest

from tests.site.released.reading import SETTINGS
from tests.sites import Site

RELEASED = Path(__file__).parent / "released/85f9ba2"
BACKUP = RELEASED / "backup.jsonl.gz"
CHANGES = f"""
import json, pathlib
from tests.site.released.reading import changes
seen = json.loads(pathlib.Path({str(RELEASED / "seen.json")!r}).read_bytes())
print(*changes(seen), f"{{len(seen)}} pages read", sep="\\n")
"""
# A PostgreSQL database is no file, so its tables are laid out from the backup, unmigrated.
LAY_OUT = f"""
import django, pathlib
django.setup()
from django.db import transaction
from quiz.site import backups
with transaction.atomic():
    backups.load(pathlib.Path({str(BACKUP)!r}))
"""


def upgrade(site):
    if "DATABASE_URL" in site.env:
        python = Site(site.home, [site.program[0], "-c"], **site.env)
        python.env["DJANGO_SETTINGS_MODULE"] = "quiz.site.settings"
        python.output(LAY_OUT)
    else:
        site.home.mkdir()
        packed = (RELEASED / "fizzle.sqlite3.xz").read_bytes()
        (site.home / "fizzle.sqlite3").write_bytes(lzma.decompress(packed))


def restore(site):
    site.output("restore", BACKUP)


@pytest.mark.parametrize("bring_in", [upgrade, restore])
def test_every_score_is_unchanged(new_site, bring_in):
    site = new_site()
    site.env |= SETTINGS
    bring_in(site)
    assert site.python(CHANGES).splitlines() == ["40 pages read"]
