from tests.access.stating import EVERYONE, Rule

CONCEPT = "abrupt-decay-and-ward"

RULES = {
    "variations:concepts": Rule(get=EVERYONE),
    "variations:next": Rule(get=EVERYONE, args=lambda w: [CONCEPT]),
    "variations:question": Rule(get=EVERYONE, post=EVERYONE, args=lambda w: [CONCEPT, 7]),
}
