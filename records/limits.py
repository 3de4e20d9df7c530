"""How much a record may hold. A long best-of-three match has about 10,000 lines."""

CHARACTERS = 8_000_000
BYTES = 2 * CHARACTERS  # room for UTF-16
LINES = 100_000
LINE_LENGTH = 4_000
DIGITS = 9
VARIATION_DEPTH = 20
PROBLEMS = 50  # reading stops after this many bad lines

# In one game.
PLAYERS = 16
TURNS = 500  # and as many keyframes
STEPS_IN_A_TURN = 200
LIVE_OBJECTS = 5_000
STACK = 500
ITEMS = 250  # one object's targets, choices, kinds of counter and so on
MANA = 1_000  # in one pool
