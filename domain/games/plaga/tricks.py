"""The eleven tricks. Each is already on the compost when it takes effect."""

from typing import Any, cast

from domain.games.plaga import events
from domain.games.plaga.aims import Aim, AtBothCrops, AtRival, AtRivalCrop, CardRules
from domain.games.plaga.cards import CROPS, HAND_SIZE, Card, Crop, Pest, in_order
from domain.games.plaga.gardens import Plot, bare
from domain.games.plaga.growing import (
    against_pest,
    against_planting,
    against_remedy,
    land_pest,
    land_remedy,
)
from domain.games.plaga.moves import PlagaRule
from domain.games.plaga.state import PlagaDraft, State
from domain.games.plaga.turns import draw


def against_urraca(state: State, aim: AtBothCrops) -> PlagaRule | None:
    if aim.theirs.state == "greenhouse":
        return PlagaRule.GREENHOUSE_UNTOUCHABLE
    if aim.theirs.state != "protected":
        return PlagaRule.NO_REMEDY_TO_STEAL
    return against_remedy(aim.theirs.remedies[0], aim.own)


def urraca(draft: PlagaDraft, aim: AtBothCrops) -> None:
    draft.emit(events.RemedyStolen(aim.rival, bare(aim.theirs.crop)))
    land_remedy(draft, aim.theirs.remedies[0], aim.seat, aim.own)


def against_rebrote(state: State, aim: Aim) -> PlagaRule | None:
    return None if _regrowable(state, aim.seat) else PlagaRule.NOTHING_TO_REGROW


def rebrote(draft: PlagaDraft, aim: Aim) -> None:
    topmost = _regrowable(draft.state, aim.seat)[-1]
    crop = cast(Crop, draft.state.compost[topmost])
    draft.emit(events.CropRegrown(aim.seat, bare(crop), topmost))


def _regrowable(state: State, seat: int) -> list[int]:
    lacking = set(CROPS).difference([plot.crop for plot in state.gardens[seat]])
    return [index for index, card in enumerate(state.compost) if card in lacking]


def cambio_de_cesta(draft: PlagaDraft, aim: AtRival) -> None:
    given, taken = draft.state.hands[aim.seat], draft.state.hands[aim.rival]
    draft.emit(events.HandsExchanged(aim.seat, aim.rival, len(taken), len(given), given, taken))


def abono_turbo(draft: PlagaDraft, aim: Aim) -> None:
    draw(draft, aim.seat, 2)
    draft.emit(events.ExtraPlayGranted(aim.seat))


def against_chaparron(state: State, aim: Aim) -> PlagaRule | None:
    return None if _protected(state) else PlagaRule.NOTHING_TO_WASH


def chaparron(draft: PlagaDraft, aim: Aim) -> None:
    protected = _protected(draft.state)
    washed = tuple(events.SeatPlot(seat, bare(plot.crop)) for seat, plot in protected)
    remedies = in_order(card for _, plot in protected for card in plot.covering)
    draft.emit(events.RemediesWashedAway(washed, remedies))


def _protected(state: State) -> list[tuple[int, Plot]]:
    return [
        (seat, plot)
        for seat, garden in enumerate(state.gardens)
        for plot in garden
        if plot.state == "protected"
    ]


def against_mariquitas(state: State, aim: Aim) -> PlagaRule | None:
    return None if _infested(state, aim.seat) else PlagaRule.NOTHING_TO_EAT


def mariquitas(draft: PlagaDraft, aim: Aim) -> None:
    infested = _infested(draft.state, aim.seat)
    cleared = tuple(bare(plot.crop) for plot in infested)
    pests = in_order(card for plot in infested for card in plot.covering)
    draft.emit(events.PestsEaten(aim.seat, cleared, pests))


def _infested(state: State, seat: int) -> list[Plot]:
    return [plot for plot in state.gardens[seat] if plot.state == "infested"]


def against_trueque(state: State, aim: AtBothCrops) -> PlagaRule | None:
    if "greenhouse" in (aim.own.state, aim.theirs.state):
        return PlagaRule.GREENHOUSE_UNTOUCHABLE
    if aim.own.crop == aim.theirs.crop:
        return None
    own_duplicate = against_planting(state, aim.seat, aim.theirs.crop)
    return own_duplicate or against_planting(state, aim.rival, aim.own.crop)


def trueque(draft: PlagaDraft, aim: AtBothCrops) -> None:
    draft.emit(events.CropsExchanged(aim.seat, aim.rival, given=aim.own, taken=aim.theirs))


def against_cambio_de_huerto(state: State, aim: AtRival) -> PlagaRule | None:
    planted = state.gardens[aim.seat] or state.gardens[aim.rival]
    return None if planted else PlagaRule.BOTH_GARDENS_EMPTY


def cambio_de_huerto(draft: PlagaDraft, aim: AtRival) -> None:
    draft.emit(events.GardensExchanged(aim.seat, aim.rival))


def vendaval(draft: PlagaDraft, aim: Aim) -> None:
    rivals = draft.state.rivals(aim.seat)
    for rival in rivals:
        if hand := draft.state.hands[rival]:
            draft.emit(events.HandBlownAway(rival, hand))
    for rival in rivals:
        draw(draft, rival, HAND_SIZE)


def against_carretilla(state: State, aim: AtRivalCrop) -> PlagaRule | None:
    if aim.theirs.state == "greenhouse":
        return PlagaRule.GREENHOUSE_UNTOUCHABLE
    if aim.theirs.state == "protected":
        return PlagaRule.CROP_IS_PROTECTED
    return against_planting(state, aim.seat, aim.theirs.crop)


def carretilla(draft: PlagaDraft, aim: AtRivalCrop) -> None:
    draft.emit(events.CropCarted(aim.seat, aim.rival, aim.theirs))


def against_tirachinas(state: State, aim: AtBothCrops) -> PlagaRule | None:
    if aim.own.pest is None:
        return PlagaRule.NO_PEST_TO_FLING
    return against_pest(aim.own.pest, aim.theirs)


def tirachinas(draft: PlagaDraft, aim: AtBothCrops) -> None:
    draft.emit(events.PestFlung(aim.seat, bare(aim.own.crop)))
    land_pest(draft, aim.seat, cast(Pest, aim.own.pest), aim.rival, aim.theirs)


TRICK_RULES: dict[Card, CardRules[Any]] = {
    "urraca": CardRules(AtBothCrops, urraca, against_urraca),
    "rebrote": CardRules(Aim, rebrote, against_rebrote),
    "cambio_de_cesta": CardRules(AtRival, cambio_de_cesta),
    "abono_turbo": CardRules(Aim, abono_turbo),
    "chaparron": CardRules(Aim, chaparron, against_chaparron),
    "mariquitas": CardRules(Aim, mariquitas, against_mariquitas),
    "trueque": CardRules(AtBothCrops, trueque, against_trueque),
    "cambio_de_huerto": CardRules(AtRival, cambio_de_huerto, against_cambio_de_huerto),
    "vendaval": CardRules(Aim, vendaval),
    "carretilla": CardRules(AtRivalCrop, carretilla, against_carretilla),
    "tirachinas": CardRules(AtBothCrops, tirachinas, against_tirachinas),
}
