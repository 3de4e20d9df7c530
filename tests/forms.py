"""One position, asked about in each form."""

from quiz.bank.files import read_track
from quiz.bank.loading import load

HEAD = """
format = 2
title = "A humbled Angel"
topic = "Layers"
level = 1
form = "{form}"
rules = ["613.1"]
prompt = "What has become of Serra Angel?"
lesson = "Apply the layers in order."
{top}
record = '''
turn 3 "Ann"
new card #1 "Serra Angel" owner "Ann" in battlefield
new card #2 "Glorious Anthem" owner "Ann" in battlefield
new card #3 "Humility" owner "Ned" in battlefield
new card #4 "Grizzly Bears" owner "Ned" in battlefield
'''

[requests.it]
label = "Serra Angel"
ask = "characteristics"
object = "{about}"
{value}
"""
OPTIONS = """
[[options]]
{}
right = true
why = "Setting comes before modifying."

[[options]]
{}
right = false
misconception = "latest-wins"
why = "Timestamps only matter within a layer."
"""
BELIEF = "The latest effect always wins"
INDEX = """
format = 1
title = "Forms"
summary = "One of each."
questions = {}

[misconceptions]
latest-wins = "The latest effect always wins"
"""


def question(form, right, wrong, value=None, about="#1", top=""):
    value = f'value = "{value}"' if value else ""
    return HEAD.format(form=form, value=value, about=about, top=top) + OPTIONS.format(right, wrong)


def typed(form, value, right, wrong):
    return question(form, f'value = "{right}"', f'value = "{wrong}"', value)


def claiming(right, wrong):
    option = 'text = "{}"\nclaims = [{{ request = "it", {} }}]'
    return question("verdict", option.format("This", right), option.format("That", wrong))


CREATURES = 'tap = { request = "it", has = { types = ["Creature"] } }'
QUESTIONS = {
    "size": typed("size", "size", "2 / 2", "1/1"),
    "number": typed("number", "power", "2", "1"),
    "order": typed("order", "order", "#3, #2", "#2 #3"),
    "each": question("pick", 'target = "#1"', 'target = "#3"', about="each", top=CREATURES)
    + '\n[[options]]\ntarget = "#4"\nright = true\nwhy = "It is still a creature."\n',
    "sources": question("pick", 'target = "#2"', 'target = "#4"', "sources")
    + '\n[[options]]\ntarget = "#3"\nright = true\nwhy = "It applies to every creature."\n',
    "claims": claiming('lacks = { keywords = ["Flying"] }', 'equals = { size = "1/1" }'),
}


PLAYED = """
format = 2
title = "Fireworks"
topic = "Resolving"
level = 1
form = "division"
rules = ["608.2b"]
prompt = "How much damage does Pyrotechnics deal to each?"
lesson = "The division is fixed."
record = '''
turn 3 "Ann"
new card #1 "Grizzly Bears" owner "Ned" in battlefield
new card #2 "Pyrotechnics" owner "Ann" in hand
#2 cast from hand
#2 target #1 amount 3
#2 target "Ned" amount 1
'''

[requests.it]
label = "Pyrotechnics"
ask = "outcome"
until = "resolved"
value = "division #2"
""" + OPTIONS.format('value = "Ned: 1, #1: 3"', 'value = "#1: 4"')
COST = (
    typed("cost", "cost", "{R}", "1R")
    .replace('"characteristics"', '"cast"')
    .replace('"Serra Angel" owner "Ann" in battlefield', '"Shock" owner "Ann" in hand')
)


def load_forms(folder, **questions):
    questions = questions or QUESTIONS
    (folder / "forms/questions").mkdir(parents=True)
    (folder / "forms/track.toml").write_text(INDEX.format(list(questions)))
    for slug, text in questions.items():
        (folder / f"forms/questions/{slug}.toml").write_text(text)
    load(read_track(folder / "forms"))
