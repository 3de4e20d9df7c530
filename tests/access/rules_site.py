from tests.access.stating import EVERYONE, Rule

RULES = {
    "healthz": Rule(get=EVERYONE),
    "rulings": Rule(post=EVERYONE),
    "admin-login": Rule(),
    "reference:contents": Rule(get=EVERYONE),
    "reference:glossary": Rule(get=EVERYONE),
    "reference:rule": Rule(get=EVERYONE, args=lambda w: ["115.1"]),
    "lookup:search": Rule(get=EVERYONE),
    "lookup:card": Rule(get=EVERYONE, args=lambda w: ["Shock"]),
    "bank:selfcheck": Rule(get=EVERYONE),
    "bank:changes": Rule(get=EVERYONE),
    "boards:primer": Rule(get=EVERYONE),
    "boards:track-primer": Rule(get=EVERYONE, args=lambda w: ["targeting"]),
    "boards:step": Rule(post=EVERYONE, data=lambda w: {"board-step": "/primer/"}),
}
