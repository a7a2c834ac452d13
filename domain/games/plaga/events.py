"""The facts of PLAGA. Rules version 1 freezes them, field by field.

Three names mean the same wherever they stand. `composted` goes on top of the compost, in the
order given. `held` is how many cards `seat` holds afterwards. `plot` is a crop as it now is.
"""

from typing import Annotated

from domain.games.plaga.cards import Card, Cards, Crop
from domain.games.plaga.gardens import Plot
from tapete import Event, Value, secret


class PlagaTableLaid(Event, frozen=True, tag="plaga.table_laid"):
    """The cards were shuffled into `order`, top first.

    Creates the `table`: `deck` cards, `seats` seats with no cards and empty gardens, an empty
    `compost`, no `turn`, no `extra_play`, and an empty `hand` (`null` for a spectator).
    """

    seats: int
    deck: int
    order: Annotated[Cards | None, secret()]


class CardsDrawn(Event, frozen=True, tag="plaga.cards_drawn"):
    """A seat drew `count` cards from the top of the deck; `cards` lists them in catalogue order.

    Sets `deck`, and the seat's `cards` to `held`. Its own `hand` gains `cards`, and stays in
    catalogue order.
    """

    seat: int
    count: int
    cards: Annotated[Cards | None, secret("seat")]
    held: int
    deck: int


class CompostReshuffled(Event, frozen=True, tag="plaga.compost_reshuffled"):
    """A card was needed and the deck had none, so the compost was shuffled into `order`.

    Empties `compost` and sets `deck`.
    """

    deck: int
    order: Annotated[Cards | None, secret()]


class TurnStarted(Event, frozen=True, tag="plaga.turn_started"):
    """A seat's turn began. Sets `turn` to `seat`, and `extra_play` to false."""

    seat: int


class CardPlayed(Event, frozen=True, tag="plaga.card_played"):
    """A seat played a card; the next events say what it did.

    Takes `card` out of the seat's own `hand`, and sets its `cards` to `held`. Adds `composted` to
    `compost`: the card itself if it is a trick, else nothing.
    """

    seat: int
    card: Card
    rival: int | None
    rival_crop: Crop | None
    own_crop: Crop | None
    held: int
    composted: Cards


class CardsComposted(Event, frozen=True, tag="plaga.cards_composted"):
    """A seat composted cards instead of playing.

    Moves `composted` from the seat's own `hand` to `compost`, and sets its `cards` to `held`.
    """

    seat: int
    held: int
    composted: Cards


class PlotChanged(Event, frozen=True):
    """The shape of every event that changes one crop in the garden of `seat`."""

    seat: int
    plot: Plot


class CropPlanted(PlotChanged, frozen=True, tag="plaga.crop_planted"):
    """A seat planted a crop. Adds `plot` to its `garden`, which stays in catalogue order."""


class CropInfested(PlotChanged, frozen=True, tag="plaga.crop_infested"):
    """A pest landed on a bare crop. `plot` replaces that crop in the `garden` of `seat`."""


class PestRepelled(PlotChanged, frozen=True, tag="plaga.pest_repelled"):
    """A pest landed on a protected crop, and used up its remedy.

    `plot` replaces that crop in the `garden` of `seat`. Adds `composted` to `compost`.
    """

    composted: Cards


class CropProtected(PlotChanged, frozen=True, tag="plaga.crop_protected"):
    """A remedy landed on a bare crop. `plot` replaces that crop in the `garden` of `seat`."""


class CropCured(PlotChanged, frozen=True, tag="plaga.crop_cured"):
    """A remedy landed on an infested crop, and drove off its pest.

    `plot` replaces that crop in the `garden` of `seat`. Adds `composted` to `compost`.
    """

    composted: Cards


class GreenhouseBuilt(PlotChanged, frozen=True, tag="plaga.greenhouse_built"):
    """A second remedy landed on a crop. `plot` replaces that crop in the `garden` of `seat`."""


class RemedyStolen(PlotChanged, frozen=True, tag="plaga.remedy_stolen"):
    """Urraca took the loose remedy off a crop; the next event lands it.

    `plot` replaces that crop in the `garden` of `seat`, who is the one robbed.
    """


class PestFlung(PlotChanged, frozen=True, tag="plaga.pest_flung"):
    """Tirachinas took the pest off a crop; the next event lands it.

    `plot` replaces that crop in the `garden` of `seat`.
    """


class CropUprooted(Event, frozen=True, tag="plaga.crop_uprooted"):
    """A second pest landed on a crop.

    Takes `crop` out of the `garden` of `seat`, and adds `composted` to `compost`. If the attacker
    lacked the crop, its `garden` gains `replanted`; otherwise that is `null`.
    """

    seat: int
    crop: Crop
    attacker: int
    replanted: Plot | None
    composted: Cards


class CropRegrown(Event, frozen=True, tag="plaga.crop_regrown"):
    """Rebrote brought a crop back.

    Takes the card at `index` out of `compost`, where 0 is the bottom, and adds `plot` to the
    `garden` of `seat`.
    """

    seat: int
    plot: Plot
    index: int


class CropCarted(Event, frozen=True, tag="plaga.crop_carted"):
    """Carretilla took a crop. Moves `plot` from the `garden` of `rival` to that of `seat`."""

    seat: int
    rival: int
    plot: Plot


class CropsExchanged(Event, frozen=True, tag="plaga.crops_exchanged"):
    """Trueque exchanged two crops.

    In the `garden` of `seat`, `taken` replaces `given`; in that of `rival`, `given` replaces
    `taken`. Both stay in catalogue order.
    """

    seat: int
    rival: int
    given: Plot
    taken: Plot


class GardensExchanged(Event, frozen=True, tag="plaga.gardens_exchanged"):
    """Cambio de huerto was played. Exchanges the `garden` of `seat` with that of `rival`."""

    seat: int
    rival: int


class HandsExchanged(Event, frozen=True, tag="plaga.hands_exchanged"):
    """Cambio de cesta exchanged two hands.

    Sets the `cards` of `seat` to `held` and its own `hand` to `taken`; and the `cards` of `rival`
    to `rival_held` and its own `hand` to `given`.
    """

    seat: int
    rival: int
    held: int
    rival_held: int
    given: Annotated[Cards | None, secret("seat", "rival")]
    taken: Annotated[Cards | None, secret("seat", "rival")]


class ExtraPlayGranted(Event, frozen=True, tag="plaga.extra_play_granted"):
    """After Abono turbo, the seat owes another card. Sets `extra_play` to true."""

    seat: int


class SeatPlot(Value, frozen=True):
    """A crop in the garden of `seat`."""

    seat: int
    plot: Plot


class RemediesWashedAway(Event, frozen=True, tag="plaga.remedies_washed_away"):
    """Chaparrón took every loose remedy.

    Each of `plots` replaces that crop in its seat's `garden`. Adds `composted` to `compost`.
    """

    plots: tuple[SeatPlot, ...]
    composted: Cards


class PestsEaten(Event, frozen=True, tag="plaga.pests_eaten"):
    """Mariquitas cleared a garden of pests.

    Each of `plots` replaces that crop in the `garden` of `seat`. Adds `composted` to `compost`.
    """

    seat: int
    plots: tuple[Plot, ...]
    composted: Cards


class HandBlownAway(Event, frozen=True, tag="plaga.hand_blown_away"):
    """Vendaval took a seat's whole hand.

    Empties its own `hand`, sets its `cards` to 0, and adds `composted` to `compost`.
    """

    seat: int
    composted: Cards


class GardenAbandoned(Event, frozen=True, tag="plaga.garden_abandoned"):
    """A seat that resigned composted all that it had.

    Empties its `garden` and its own `hand`, sets its `cards` to 0, and adds `composted` to
    `compost`.
    """

    seat: int
    composted: Cards


class CropsHarvested(Event, frozen=True, tag="plaga.crops_harvested"):
    """A seat started its turn with these healthy `crops`, and wins. Changes nothing in the view."""

    seat: int
    crops: tuple[Crop, ...]


class PlagaPlayStopped(Event, frozen=True, tag="plaga.play_stopped"):
    """The match is ending, for whatever reason. Sets `turn` to `null` and `extra_play` to false."""


PlagaEvent = (
    PlagaTableLaid
    | CardsDrawn
    | CompostReshuffled
    | TurnStarted
    | CardPlayed
    | CardsComposted
    | CropPlanted
    | CropInfested
    | PestRepelled
    | CropUprooted
    | CropProtected
    | CropCured
    | GreenhouseBuilt
    | RemedyStolen
    | CropRegrown
    | HandsExchanged
    | ExtraPlayGranted
    | RemediesWashedAway
    | PestsEaten
    | CropsExchanged
    | GardensExchanged
    | HandBlownAway
    | CropCarted
    | PestFlung
    | GardenAbandoned
    | CropsHarvested
    | PlagaPlayStopped
)
