"""The experience that each level takes, which is the same in both editions."""

from bisect import bisect_right

_THRESHOLDS = (
    0, 300, 900, 2_700, 6_500, 14_000, 23_000, 34_000, 48_000, 64_000,
    85_000, 100_000, 120_000, 140_000, 165_000, 195_000, 225_000, 265_000, 305_000, 355_000,
)  # fmt: skip


def xp_for(level: int) -> int:
    return _THRESHOLDS[min(max(level, 1), len(_THRESHOLDS)) - 1]


def level_for(xp: int) -> int:
    return bisect_right(_THRESHOLDS, xp)
