"""What a client needs to draw the cards and to explain them."""

from typing import Literal

from domain.games.plaga.cards import (
    COPIES,
    CROPS,
    CROPS_TO_HARVEST,
    GOES_ON,
    HAND_SIZE,
    PESTS,
    REMEDIES,
    Card,
    Crop,
)
from domain.games.plaga.decide import CARD_RULES
from domain.games.plaga.gardens import HEALTHY, CropState
from domain.games.plaga.wording import NAMES, STATE_NAMES, help_for
from tapete import Value, Words

Kind = Literal["crop", "pest", "remedy", "trick"]


class PlagaCard(Value, frozen=True):
    """A card. `goes_on` is for pests and remedies; `fields` are those that its play takes."""

    id: Card
    kind: Kind
    copies: int
    name: Words
    help: Words
    goes_on: tuple[Crop, ...]
    fields: tuple[str, ...]


class PlagaCropState(Value, frozen=True):
    """A state that a crop can be in. Only `healthy` crops count towards a harvest."""

    id: CropState
    name: Words
    healthy: bool


class PlagaCatalog(Value, frozen=True):
    """The `cards` in catalogue order.

    A seat wins when its turn starts with `crops_to_harvest` crops or more in a healthy state.
    """

    cards: tuple[PlagaCard, ...]
    crop_states: tuple[PlagaCropState, ...]
    crops_to_harvest: int
    hand_size: int


def _kind(card: Card) -> Kind:
    if card in CROPS:
        return "crop"
    if card in PESTS:
        return "pest"
    return "remedy" if card in REMEDIES else "trick"


CATALOG = PlagaCatalog(
    cards=tuple(
        PlagaCard(
            id=card,
            kind=_kind(card),
            copies=copies,
            name=NAMES[card],
            help=help_for(card),
            goes_on=GOES_ON.get(card, ()),
            fields=CARD_RULES[card].aim.fields,
        )
        for card, copies in COPIES.items()
    ),
    crop_states=tuple(
        PlagaCropState(state, name, healthy=state in HEALTHY) for state, name in STATE_NAMES.items()
    ),
    crops_to_harvest=CROPS_TO_HARVEST,
    hand_size=HAND_SIZE,
)
