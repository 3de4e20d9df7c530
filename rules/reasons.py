"""Every reason that a step can give, with the rule that it cites."""

from enum import StrEnum
from typing import Self


class Reason(StrEnum):
    """The value is the step's `code`. Its outcome tells which way the test went."""

    rule: str

    def __new__(cls, code: str, rule: str) -> Self:
        member = str.__new__(cls, code)
        member._value_ = code
        member.rule = rule
        return member

    # Where targets come from.
    SPELL_TARGETS = "spell-targets", "115.1a"
    AURA_SPELL_TARGETS = "aura-spell-targets", "115.1b"
    AURA_PERMANENT = "aura-permanent", "115.1b"
    ACTIVATED_TARGETS = "activated-targets", "115.1c"
    TRIGGERED_TARGETS = "triggered-targets", "115.1d"
    KEYWORD_TARGETS = "keyword-targets", "115.1e"
    HAS_TARGETS = "has-targets", "115.1"
    PERMANENT = "permanent", "115.1"
    ZERO_TARGETS = "zero-targets", "115.6"
    NO_TARGET_WORD = "no-target-word", "115.10a"
    LATER_TRIGGER = "later-trigger", "603.7"
    REFLEXIVE_TRIGGER = "reflexive-trigger", "603.12"
    ENCHANT = "enchant", "702.5a"
    EQUIP = "equip", "702.6a"
    MODES = "modes", "700.2c"
    MODE_CHOICE = "mode-choice", "700.2"
    KICKER = "kicker", "702.33g"
    OPTIONAL_COST = "optional-cost", "601.2c"
    OVERLOAD = "overload", "702.96b"
    BESTOW = "bestow", "702.103b"
    MUTATE = "mutate", "702.140a"

    # One target.
    ZONE = "zone", "115.2"
    ANY_TARGET = "any-target", "115.4"
    DESCRIPTION = "description", "601.2c"
    ITSELF = "itself", "115.5"
    NEW_OBJECT = "new-object", "400.7"
    LEFT_GAME = "left-game", "800.4a"
    PHASED_OUT = "phased-out", "702.26b"
    PHASED_OUT_INDIRECTLY = "phased-out-indirectly", "702.26g"
    HEXPROOF = "hexproof", "702.11b"
    PLAYER_HEXPROOF = "player-hexproof", "702.11c"
    HEXPROOF_FROM = "hexproof-from", "702.11d"
    HEXPROOF_IGNORED = "hexproof-ignored", "609.4"
    SHROUD = "shroud", "702.18a"
    PROTECTION = "protection", "702.16b"
    PROTECTION_FROM_EVERYTHING = "protection-from-everything", "702.16j"
    PROTECTION_FROM_PLAYER = "protection-from-player", "702.16k"
    CANT_BE_TARGETED = "cant-be-targeted", "101.2"
    UNSHIELDED = "unshielded", "115.1"

    # The targets together.
    TARGET_COUNT = "target-count", "601.2c"
    SAME_TARGET_TWICE = "same-target-twice", "115.3"
    SEPARATE_INSTANCES = "separate-instances", "115.3"
    ANOTHER_TARGET = "another-target", "115.3"
    TARGETS_TOGETHER = "targets-together", "601.2c"
    COPY_KEEPS_TARGET = "copy-keeps-target", "707.10c"
    DIVISION = "division", "601.2d"
    MUST_TARGET = "must-target", "601.2c"
    ENOUGH_TARGETS = "enough-targets", "601.2c"
    TRIGGER_NEEDS_TARGETS = "trigger-needs-targets", "603.3d"

    # Where a characteristic came from.
    LAST_KNOWN_SOURCE = "last-known-source", "113.7a"
    MANA_VALUE_X = "mana-value-x", "202.3e"
    MANA_VALUE_BACK = "mana-value-back", "202.3b"
    MANA_VALUE_SPLIT = "mana-value-split", "202.3d"
    COPIED = "copied", "707.2"
    CONTROL_CHANGED = "control-changed", "613.1b"
    TYPE_CHANGED = "type-changed", "613.1d"
    COLOR_CHANGED = "color-changed", "613.1e"
    ABILITIES_CHANGED = "abilities-changed", "613.1f"
    SIZE_CHANGED = "size-changed", "613.4"
    LAND_TYPE_SET = "land-type-set", "305.7"
    CHANGELING = "changeling", "702.73a"
    PROTOTYPE = "prototype", "718.3b"
    RECONFIGURED = "reconfigured", "702.151b"
    KEYWORD_COUNTER = "keyword-counter", "122.1b"
    OFF_THE_BATTLEFIELD = "off-the-battlefield", "113.6"
    LEFT_COMBAT = "left-combat", "506.4"
    ITS_TARGET_COUNT = "its-target-count", "115.9a"
    ITS_TARGETS = "its-targets", "115.9b"
    ITS_ONLY_TARGET = "its-only-target", "115.9c"
    ABILITY_LOST = "ability-lost", "613.1f"
    STATIC_TIMESTAMP = "static-timestamp", "613.7a"
    OWN_ABILITY_FIRST = "own-ability-first", "613.7n"
    ILLEGAL_FOR_EFFECT = "illegal-for-effect", "608.2b"
    EFFECT_ENDED = "effect-ended", "611.2a"
    AFFECTED_SET_FIXED = "affected-set-fixed", "611.2c"
    FACE_DOWN = "face-down", "708.2"
    PLAIN_TOKEN = "plain-token", "111.3"
    UNREAD = "unread", "108.1"

    # The layers.
    STARTING_VALUES = "starting-values", "613.1"
    AS_RECORDED = "as-recorded", "613.1"
    COPY_EXCEPTION = "copy-exception", "707.9"
    TEXT_CHANGED = "text-changed", "613.1c"
    SIZE_DEFINED = "size-defined", "613.4a"
    SIZE_SET = "size-set", "613.4b"
    SIZE_MODIFIED = "size-modified", "613.4c"
    SIZE_SWITCHED = "size-switched", "613.4d"
    NONCREATURE_SIZE = "noncreature-size", "208.3"
    DEFINING_FIRST = "defining-first", "613.3"
    EFFECT_CONTINUES = "effect-continues", "613.6"
    TIMESTAMP = "timestamp", "613.7"
    DEPENDENCY = "dependency", "613.8a"
    DEPENDENCY_LOOP = "dependency-loop", "613.8b"
    CANT_HAVE = "cant-have", "113.11"
    NOT_AFFECTED = "not-affected", "611.3a"
    SOURCE_GONE = "source-gone", "611.3b"

    # Ward.
    WARD = "ward", "702.21a"
    CANT_BE_COUNTERED = "cant-be-countered", "101.2"

    # Changing targets.
    CHANGE_ALL = "change-all", "115.7a"
    CHANGE_ONE = "change-one", "115.7b"
    CHANGE_ANY = "change-any", "115.7c"
    NEW_TARGETS = "new-targets", "115.7d"
    KEPT_TARGET = "kept-target", "115.7d"
    FINAL_SET = "final-set", "115.7e"
    DIVISION_FIXED = "division-fixed", "115.7f"
    MODES_FIXED = "modes-fixed", "115.8"

    # Resolution.
    RECHECK = "recheck", "608.2b"
    NO_LEGAL_TARGET = "no-legal-target", "608.2b"
    SOME_TARGETS_ILLEGAL = "some-targets-illegal", "608.2b"
    NOT_COUNTERED = "not-countered", "608.2b"
    RESOLVES_ANYWAY = "resolves-anyway", "101.1"
    RESOLVES_AS_CREATURE = "resolves-as-creature", "608.3b"

    # Staying attached.
    AURA_ATTACHMENT = "aura-attachment", "303.4c"
    EQUIPMENT_ATTACHMENT = "equipment-attachment", "301.5"
    EQUIPMENT_CONTROL = "equipment-control", "301.5d"
    PROTECTION_AURA = "protection-aura", "702.16c"
    PROTECTION_EQUIPMENT = "protection-equipment", "702.16d"
    PROTECTION_SPARES = "protection-spares", "702.16n"
    PROTECTION_SPARES_EARLIER = "protection-spares-earlier", "702.16p"
    ATTACHMENT_FORBIDDEN = "attachment-forbidden", "101.2"
    AURA_TO_GRAVEYARD = "aura-to-graveyard", "704.5m"
    EQUIPMENT_UNATTACHES = "equipment-unattaches", "704.5n"
    BESTOW_ENDS = "bestow-ends", "702.103f"
    OLDER_ROLE = "older-role", "704.5y"
    CANT_BE_ATTACHED = "cant-be-attached", "704.5p"
