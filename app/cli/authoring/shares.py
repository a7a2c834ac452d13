"""How sure a rate is, when it comes from simulated matches."""

from math import sqrt

from domain.values import Value

_Z_95 = 1.959964


class Share(Value, frozen=True):
    """`count` out of `of`, with the 95% Wilson interval of that `rate`."""

    count: int
    of: int
    rate: float
    low: float
    high: float


def share(count: int, of: int) -> Share:
    rate, pull = count / of, _Z_95**2 / of
    centre = (rate + pull / 2) / (1 + pull)
    margin = sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return Share(count, of, rate, max(0.0, centre - margin), min(1.0, centre + margin))
