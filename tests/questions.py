"""A small made-up track, for tests that need a question to edit or to break."""

from quiz.bank.files import BUILT_IN, read_track
from quiz.bank.loading import load

TRACK = """\
format = 1
title = "Samples"
summary = "For tests."
questions = {slugs}

[misconceptions]
checked-once = "Targets are checked only once"
anything = "Anything will do"
only-theirs = "Only an opponent’s things can be targeted"
"""

BOARD = """\
turn 3 "Ann"
new card #1 "Grizzly Bears" owner "Ned" in battlefield
new card #2 "Gladecover Scout" owner "Ned" in battlefield
new card #3 "Craw Wurm" owner "Ann" in battlefield
new card #4 "Murder" owner "Ann" in hand
new card #5 "Forest" owner "Ned" in battlefield
new hidden #6 owner "Ned" in hand
#4 "Murder" cast from hand
"""

_HEAD = """\
format = 1
title = "A sample {form}"
topic = "Samples"
level = 1
form = "{form}"
rules = ["115.2", "608.2b"]
prompt = "What now?"
lesson = "Look twice."
record = '''
{record}'''
"""

VERDICT = (
    _HEAD.format(
        form="verdict",
        record=BOARD + '#4 "Murder" target #1\n#1 move battlefield -> hand by ?\n',
    )
    + """
[requests.murder]
label = "Murder"
ask = "resolution"
object = "#4"

[[options]]
text = "It doesn’t resolve: the Bears left."
right = true
claims = [{ request = "murder", verdict = "fizzles", reason = "new-object" }]
why = "They are gone."

[[options]]
text = "It resolves."
right = false
claims = [{ request = "murder", verdict = "resolves" }]
misconception = "checked-once"
why = "It checks again."

[[options]]
text = "It doesn’t resolve: the Bears have shroud."
right = false
claims = [{ request = "murder", verdict = "fizzles", reason = "shroud" }]
misconception = "anything"
why = "They have none."
"""
)

PICK = (
    _HEAD.format(form="pick", record=BOARD)
    + """
[requests.murder]
label = "Murder’s possible targets"
ask = "options"
object = "#4"

[[options]]
target = "#1"
right = true
why = "A plain creature."

[[options]]
target = "#3"
right = true
misconception = "only-theirs"
why = "Her own will do."

[[options]]
target = "#2"
right = false
misconception = "anything"
why = "It has hexproof."
"""
)


def edited(text, old, new):
    assert old in text
    return text.replace(old, new, 1)


def write_track(folder, **questions):
    (folder / "questions").mkdir(parents=True, exist_ok=True)
    for old in folder.glob("questions/*"):
        old.unlink()
    (folder / "track.toml").write_text(TRACK.format(slugs=list(questions)), "utf-8")
    for slug, text in questions.items():
        (folder / "questions" / f"{slug}.toml").write_text(text, "utf-8")
    return folder


def load_track(tmp_path, **questions):
    load(read_track(write_track(tmp_path / "samples", **questions)))


def load_targeting():
    """The one built-in track that tests of pages see, so that more tracks don't slow them."""
    load(read_track(BUILT_IN / "targeting"))
