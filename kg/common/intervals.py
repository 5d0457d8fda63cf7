"""How far a share that was counted may be from the true one."""

from math import sqrt
from statistics import NormalDist

Z = NormalDist().inv_cdf(0.975)  # Every interval is one of 95%.


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """Return the ends of Wilson's interval. scipy has it too, but takes longer to import than a question takes."""
    if not trials:
        return 0.0, 1.0
    centre = (successes + Z**2 / 2) / (trials + Z**2)
    radius = Z * sqrt(successes * (trials - successes) / trials + Z**2 / 4) / (trials + Z**2)
    return centre - radius if successes else 0.0, centre + radius if successes < trials else 1.0
