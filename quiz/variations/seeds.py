"""Seeds come in pairs, an even one and the next, which give near twins."""

SEEDS = 10**9  # every seed is below this


def twin_of(seed: int) -> int:
    return seed ^ 1


def pair_of(seed: int) -> int:
    return seed // 2
