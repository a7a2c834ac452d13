"""A garden is a few plots, each a crop with what lies on it."""

from typing import Literal

from domain.games.plaga.cards import RANK, Cards, Crop, Pest, Remedy
from tapete import Value

CropState = Literal["bare", "infested", "protected", "greenhouse"]
HEALTHY: tuple[CropState, ...] = ("bare", "protected", "greenhouse")


class Plot(Value, frozen=True):
    """A crop in a garden, with what lies on it.

    `infested` has a `pest`, `protected` one remedy, and `greenhouse` two, in catalogue order.
    """

    crop: Crop
    state: CropState
    pest: Pest | None
    remedies: tuple[Remedy, ...]

    @property
    def covering(self) -> Cards:
        return (self.pest,) if self.pest else self.remedies


Garden = tuple[Plot, ...]


def bare(crop: Crop) -> Plot:
    return Plot(crop, "bare", None, ())


def find(garden: Garden, crop: str | None) -> Plot | None:
    for plot in garden:
        if plot.crop == crop:
            return plot
    return None


def healthy_crops(garden: Garden) -> list[Crop]:
    return [plot.crop for plot in garden if plot.state in HEALTHY]


def without_crop(garden: Garden, crop: Crop) -> Garden:
    return tuple([plot for plot in garden if plot.crop != crop])


def with_plot(garden: Garden, plot: Plot) -> Garden:
    """Keeps catalogue order. The plot replaces that of the same crop, if there is one."""
    return tuple(sorted((*without_crop(garden, plot.crop), plot), key=lambda each: RANK[each.crop]))
