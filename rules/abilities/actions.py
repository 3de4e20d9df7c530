"""The verbs of the game. An instruction orders one, and an event is one happening."""

from enum import auto

from rules.abilities.value import Term


class Action(Term):
    # Keyword actions, by their rules.
    ACTIVATE = "701.2"
    ATTACH = "701.3"
    UNATTACH = "701.3d"
    BEHOLD = "701.4"
    CAST = "701.5"
    COUNTER = "701.6"
    CREATE = "701.7"
    DESTROY = "701.8"
    DISCARD = "701.9"
    EXILE = "701.13"
    FIGHT = "701.14"
    GOAD = "701.15"
    INVESTIGATE = "701.16"
    MILL = "701.17"
    PLAY = "701.18"
    REGENERATE = "701.19"
    REVEAL = "701.20"
    LOOK = "701.20e"
    SACRIFICE = "701.21"
    SCRY = "701.22"
    SEARCH = "701.23"
    SHUFFLE = "701.24"
    SURVEIL = "701.25"
    TAP = "701.26a"
    UNTAP = "701.26b"
    TRANSFORM = "701.27"
    CONVERT = "701.28"
    FATESEAL = "701.29"
    CLASH = "701.30"
    PROLIFERATE = "701.34"
    DETAIN = "701.35"
    POPULATE = "701.36"
    MONSTROSITY = "701.37"
    BOLSTER = "701.39"
    MANIFEST = "701.40"
    EXERT = "701.43"
    EXPLORE = "701.44"
    ADAPT = "701.46"
    AMASS = "701.47"
    LEARN = "701.48"
    VENTURE = "701.49"
    CONNIVE = "701.50"
    OPEN_ATTRACTION = "701.51"
    INCUBATE = "701.53"
    BE_TEMPTED = "701.54"
    TIME_TRAVEL = "701.56"
    DISCOVER = "701.57"
    CLOAK = "701.58"
    COLLECT_EVIDENCE = "701.59"
    SUSPECT = "701.60"
    FORAGE = "701.61"
    MANIFEST_DREAD = "701.62"
    ENDURE = "701.63"
    AIRBEND = "701.65"
    WATERBEND = "701.67"
    BLIGHT = "701.68"

    MOVE = auto()  # to any zone but exile
    DRAW = auto()
    CYCLE = auto()
    COPY = auto()
    CHOOSE = auto()
    REORDER = auto()  # cards in a library
    TARGET = auto()
    BECOME_TARGET = auto()
    PUT_COUNTERS = auto()
    REMOVE_COUNTERS = auto()
    TURN_FACE_UP = auto()
    FLIP = auto()  # a flip card (CR 710)
    RESOLVE = auto()  # as far as a spell's going to its owner's graveyard (CR 608.2n)
    GAIN_LEVEL = auto()  # of a Class
    UNLOCK = auto()
    MUTATE = auto()
    EXPLOIT = auto()
    CREW = auto()
    SADDLE = auto()
    TAP_FOR_MANA = auto()
    UNTAP_IN_UNTAP_STEP = auto()
    STAY_TAPPED = auto()  # in its controller's untap step
    GAIN_CONTROL = auto()
    COMMIT_CRIME = auto()
    EXPEND = auto()

    GAIN_LIFE = auto()
    LOSE_LIFE = auto()
    PAY_LIFE = auto()
    SET_LIFE = auto()
    WIN = auto()
    LOSE = auto()
    FLIP_COIN = auto()
    WIN_FLIP = auto()
    ROLL = auto()  # a die with `amount` sides
    TAKE_EXTRA_TURN = auto()
    SKIP_TURN = auto()
    ADD_COMBAT = auto()
    ADD_MAIN_PHASE = auto()
    END_TURN = auto()
    CHANGE_TARGET = auto()
    CHOOSE_NEW_TARGETS = auto()
    REMOVE_DAMAGE = auto()

    # CR 509.3: each of the three triggers once, or once for each `what` if it names one.
    ATTACK = auto()
    BLOCK = auto()
    BECOME_BLOCKED = auto()
    ATTACK_UNBLOCKED = auto()
    DEAL_DAMAGE = auto()
    DEAL_COMBAT_DAMAGE = auto()
    DEAL_NONCOMBAT_DAMAGE = auto()


class TurnStep(Term):
    """A step or a phase (CR 500.1)."""

    UNTAP = "untap step"
    UPKEEP = "upkeep"
    DRAW = "draw step"
    MAIN = "main phase"
    FIRST_MAIN = "precombat main phase"
    SECOND_MAIN = "second main phase"
    POSTCOMBAT_MAIN = "postcombat main phase"
    COMBAT = "combat"
    ATTACKERS = "declare attackers step"
    BLOCKERS = "declare blockers step"
    COMBAT_DAMAGE = "combat damage step"
    END_OF_COMBAT = "end of combat step"
    END = "end step"
    CLEANUP = "cleanup step"
