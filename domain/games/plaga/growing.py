"""Crops, pests and remedies: what may land where, and what happens when it does."""

from typing import cast

from domain.games.plaga import events
from domain.games.plaga.aims import Aim, AtOwnCrop, AtRivalCrop, CardRules
from domain.games.plaga.cards import GOES_ON, Card, Crop, Pest, Remedy, in_order
from domain.games.plaga.gardens import Plot, bare, find
from domain.games.plaga.moves import PlagaRule
from domain.games.plaga.state import PlagaDraft, State


def against_planting(state: State, seat: int, crop: Card) -> PlagaRule | None:
    return PlagaRule.DUPLICATE_CROP if find(state.gardens[seat], crop) else None


def against_pest(pest: Card, plot: Plot) -> PlagaRule | None:
    if plot.state == "greenhouse":
        return PlagaRule.GREENHOUSE_UNTOUCHABLE
    return None if plot.crop in GOES_ON[pest] else PlagaRule.WRONG_PEST


def against_remedy(remedy: Card, plot: Plot) -> PlagaRule | None:
    if plot.state == "greenhouse":
        return PlagaRule.GREENHOUSE_UNTOUCHABLE
    return None if plot.crop in GOES_ON[remedy] else PlagaRule.WRONG_REMEDY


def plant(draft: PlagaDraft, seat: int, crop: Crop) -> None:
    draft.emit(events.CropPlanted(seat, bare(crop)))


def land_pest(draft: PlagaDraft, attacker: int, pest: Pest, seat: int, plot: Plot) -> None:
    crop, lot = plot.crop, in_order((pest, *plot.covering))
    if plot.state == "bare":
        draft.emit(events.CropInfested(seat, Plot(crop, "infested", pest, ())))
    elif plot.state == "protected":
        draft.emit(events.PestRepelled(seat, bare(crop), lot))
    elif against_planting(draft.state, attacker, crop):
        draft.emit(events.CropUprooted(seat, crop, attacker, None, in_order((crop, *lot))))
    else:
        draft.emit(events.CropUprooted(seat, crop, attacker, bare(crop), lot))


def land_remedy(draft: PlagaDraft, remedy: Remedy, seat: int, plot: Plot) -> None:
    crop = plot.crop
    if plot.state == "bare":
        draft.emit(events.CropProtected(seat, Plot(crop, "protected", None, (remedy,))))
    elif plot.state == "infested":
        draft.emit(events.CropCured(seat, bare(crop), in_order((remedy, *plot.covering))))
    else:
        remedies = in_order((remedy, *plot.remedies))
        draft.emit(events.GreenhouseBuilt(seat, Plot(crop, "greenhouse", None, remedies)))


CROP = CardRules(
    Aim,
    lambda draft, aim: plant(draft, aim.seat, cast(Crop, aim.card)),
    lambda state, aim: against_planting(state, aim.seat, aim.card),
)
PEST = CardRules(
    AtRivalCrop,
    lambda draft, aim: land_pest(draft, aim.seat, cast(Pest, aim.card), aim.rival, aim.theirs),
    lambda state, aim: against_pest(aim.card, aim.theirs),
)
REMEDY = CardRules(
    AtOwnCrop,
    lambda draft, aim: land_remedy(draft, cast(Remedy, aim.card), aim.seat, aim.own),
    lambda state, aim: against_remedy(aim.card, aim.own),
)
