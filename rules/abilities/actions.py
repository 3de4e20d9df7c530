"""The verbs of the game. An instruction orders one, and an event is one happening."""

from enum import auto

from rules.abilities.value import Term


class Action(Term):
    # Keyword actions.
    ACTIVATE = auto()  # CR 701.2
    ATTACH = auto()  # CR 701.3
    UNATTACH = auto()  # CR 701.3d
    BEHOLD = auto()  # CR 701.4
    CAST = auto()  # CR 701.5
    COUNTER = auto()  # CR 701.6
    CREATE = auto()  # CR 701.7
    DESTROY = auto()  # CR 701.8
    DISCARD = auto()  # CR 701.9
    EXILE = auto()  # CR 701.13
    FIGHT = auto()  # CR 701.14
    GOAD = auto()  # CR 701.15
    INVESTIGATE = auto()  # CR 701.16
    MILL = auto()  # CR 701.17
    PLAY = auto()  # CR 701.18
    REGENERATE = auto()  # CR 701.19
    REVEAL = auto()  # CR 701.20
    LOOK = auto()  # CR 701.20e
    SACRIFICE = auto()  # CR 701.21
    SCRY = auto()  # CR 701.22
    SEARCH = auto()  # CR 701.23
    SHUFFLE = auto()  # CR 701.24
    SURVEIL = auto()  # CR 701.25
    TAP = auto()  # CR 701.26a
    UNTAP = auto()  # CR 701.26b
    TRANSFORM = auto()  # CR 701.27
    CONVERT = auto()  # CR 701.28
    FATESEAL = auto()  # CR 701.29
    CLASH = auto()  # CR 701.30
    PROLIFERATE = auto()  # CR 701.34
    DETAIN = auto()  # CR 701.35
    POPULATE = auto()  # CR 701.36
    MONSTROSITY = auto()  # CR 701.37
    BOLSTER = auto()  # CR 701.39
    MANIFEST = auto()  # CR 701.40
    EXERT = auto()  # CR 701.43
    EXPLORE = auto()  # CR 701.44
    ADAPT = auto()  # CR 701.46
    AMASS = auto()  # CR 701.47
    LEARN = auto()  # CR 701.48
    VENTURE = auto()  # CR 701.49
    CONNIVE = auto()  # CR 701.50
    OPEN_ATTRACTION = auto()  # CR 701.51
    INCUBATE = auto()  # CR 701.53
    BE_TEMPTED = auto()  # CR 701.54
    TIME_TRAVEL = auto()  # CR 701.56
    DISCOVER = auto()  # CR 701.57
    CLOAK = auto()  # CR 701.58
    COLLECT_EVIDENCE = auto()  # CR 701.59
    SUSPECT = auto()  # CR 701.60
    FORAGE = auto()  # CR 701.61
    MANIFEST_DREAD = auto()  # CR 701.62
    ENDURE = auto()  # CR 701.63
    AIRBEND = auto()  # CR 701.65
    WATERBEND = auto()  # CR 701.67
    BLIGHT = auto()  # CR 701.68

    MOVE = auto()  # to any zone but exile
    DRAW = auto()
    DRAW_EXTRA = auto()  # any card but the first of the player's own draw step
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
    FULLY_UNLOCK = auto()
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
    CHANGE_A_TARGET = auto()
    CHANGE_ANY_TARGETS = auto()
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


RETARGETING = (  # CR 115.7a-d
    Action.CHANGE_TARGET,
    Action.CHANGE_A_TARGET,
    Action.CHANGE_ANY_TARGETS,
    Action.CHOOSE_NEW_TARGETS,
)
