"""From events to state. The commonest events come first, since every move passes through here."""

from typing import assert_never

from domain.games.plaga import events
from domain.games.plaga.cards import Cards, Crop, in_order, without
from domain.games.plaga.gardens import Garden, Plot, with_plot, without_crop
from domain.games.plaga.state import State
from tapete import Outcome, replace, revealed, with_item, without_index


def evolve(state: State, event: events.PlagaEvent) -> State:
    match event:
        case events.CardsDrawn():
            hand = in_order(state.hands[event.seat] + revealed(event.cards))
            hands = with_item(state.hands, event.seat, hand)
            return replace(state, hands=hands, deck=state.deck[event.count :])
        case events.TurnStarted():
            return replace(state, turn=event.seat, extra_play=False)
        case events.CardPlayed():
            return _spend(state, event.seat, (event.card,), event.composted)
        case events.CardsComposted() | events.HandBlownAway():
            return _spend(state, event.seat, event.composted, event.composted)
        case events.PestRepelled() | events.CropCured():
            return _compost(_put(state, event.seat, event.plot), event.composted)
        case events.PlotChanged():
            return _put(state, event.seat, event.plot)
        case events.CropUprooted():
            state = _compost(_lift(state, event.seat, event.crop), event.composted)
            return _put(state, event.attacker, event.replanted) if event.replanted else state
        case events.CropRegrown():
            state = replace(state, compost=without_index(state.compost, event.index))
            return _put(state, event.seat, event.plot)
        case events.CropCarted():
            return _put(_lift(state, event.rival, event.plot.crop), event.seat, event.plot)
        case events.CropsExchanged():
            state = _put(_lift(state, event.seat, event.given.crop), event.seat, event.taken)
            return _put(_lift(state, event.rival, event.taken.crop), event.rival, event.given)
        case events.GardensExchanged():
            own, theirs = state.gardens[event.seat], state.gardens[event.rival]
            return _set_garden(_set_garden(state, event.seat, theirs), event.rival, own)
        case events.HandsExchanged():
            hands = with_item(state.hands, event.seat, revealed(event.taken))
            return replace(state, hands=with_item(hands, event.rival, revealed(event.given)))
        case events.ExtraPlayGranted():
            return replace(state, extra_play=True)
        case events.RemediesWashedAway():
            for washed in event.plots:
                state = _put(state, washed.seat, washed.plot)
            return _compost(state, event.composted)
        case events.PestsEaten():
            for plot in event.plots:
                state = _put(state, event.seat, plot)
            return _compost(state, event.composted)
        case events.PlagaTableLaid() | events.CompostReshuffled():
            return replace(state, deck=revealed(event.order), compost=())
        case events.GardenAbandoned():
            state = _spend(state, event.seat, state.hands[event.seat], event.composted)
            in_play = tuple(seat for seat in state.in_play if seat != event.seat)
            return replace(_set_garden(state, event.seat, ()), in_play=in_play)
        case events.CropsHarvested():
            return replace(state, outcome=Outcome((event.seat,), "harvest"))
        case events.PlagaPlayStopped():
            return replace(state, turn=None, extra_play=False)
        case _:
            assert_never(event)


def _spend(state: State, seat: int, cards: Cards, composted: Cards) -> State:
    hands = with_item(state.hands, seat, without(state.hands[seat], cards))
    return replace(state, hands=hands, compost=state.compost + composted)


def _compost(state: State, cards: Cards) -> State:
    return replace(state, compost=state.compost + cards)


def _put(state: State, seat: int, plot: Plot) -> State:
    return _set_garden(state, seat, with_plot(state.gardens[seat], plot))


def _lift(state: State, seat: int, crop: Crop) -> State:
    return _set_garden(state, seat, without_crop(state.gardens[seat], crop))


def _set_garden(state: State, seat: int, garden: Garden) -> State:
    return replace(state, gardens=with_item(state.gardens, seat, garden))
