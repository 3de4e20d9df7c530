from uuid import uuid4

from quiz.games.models import Upload
from quiz.lab.models import Experiment
from tests.access.stating import CANDIDATE, EVERYONE, Rule

OWNER = {CANDIDATE}
RECORD = 'new card #1 "Shock" owner "Ann" in hand\n#1 cast from hand\n#1 target "Ned"\n'


def position(world):
    title = world.secrets[-1]
    return [Experiment.objects.create(user=world.candidate, title=title).token]


def link(world):
    return [Experiment.objects.create(user=world.candidate, link=uuid4()).link]


def upload(*more):
    def args(world):
        made = Upload.objects.create(user=world.candidate, name=world.secrets[-1], text=RECORD)
        return [made.token, *more]

    return args


def listing(make):
    """The candidate has one, which nobody else's list may show."""
    return lambda world: make(world)[:0]


def record(world):
    return {"record": RECORD}


RULES = {
    "lab:lab": Rule(get=EVERYONE, post=EVERYONE, args=listing(position), data=record),
    "lab:open": Rule(post=EVERYONE, data=record),
    "lab:positions": Rule(get=EVERYONE, args=listing(position)),
    "lab:position": Rule(get=OWNER, post=OWNER, args=position, data=record),
    "lab:keep": Rule(post=OWNER, args=position, data=lambda world: {"share": ""}),
    "authoring:from-lab": Rule(post=OWNER, args=position),
    "lab:download": Rule(get=OWNER, args=position),
    "lab:shared": Rule(get=EVERYONE, post=EVERYONE, args=link),
    "lab:shared-download": Rule(get=EVERYONE, args=link),
    "games:uploads": Rule(get=EVERYONE, post=EVERYONE, args=listing(upload())),
    "games:match": Rule(get=OWNER, args=upload()),
    "games:delete": Rule(post=OWNER, args=upload()),
    "games:game": Rule(get=OWNER, args=upload(1)),
    "authoring:from-game": Rule(post=OWNER, args=upload(1, 1)),
}
