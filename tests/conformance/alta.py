"""A small game to plant faults in: lay a card higher than the last, or lose."""

from typing import Annotated, Literal, get_args

from tapete import (
    Draft,
    Event,
    Game,
    IllegalMove,
    Move,
    NoOptions,
    Outcome,
    Rule,
    Table,
    Value,
    Voice,
    Words,
    replace,
    revealed,
    secret,
    with_item,
)

Card = Literal["1", "2", "3", "4", "5", "6", "7", "8", "9"]
Cards = tuple[Card, ...]
CARDS: Cards = get_args(Card)


class LayCard(Move, frozen=True, tag="alta.lay"):
    """Lays a card from the hand on the pile."""

    card: Card


class AltaRule(Rule):
    CARD_NOT_IN_HAND = "card_not_in_hand", "You do not hold that card."
    TOO_LOW = "too_low", "The card must be higher than the last one laid."


class AltaShuffled(Event, frozen=True, tag="alta.shuffled"):
    """The cards were shuffled into `order`. Creates the `table`, with an empty `pile`."""

    order: Annotated[Cards | None, secret()]


class AltaHandDealt(Event, frozen=True, tag="alta.hand_dealt"):
    """A seat took three cards. They become its own `hand`."""

    seat: int
    cards: Annotated[Cards | None, secret("seat")]


class AltaCardLaid(Event, frozen=True, tag="alta.card_laid"):
    """A seat laid a card. Moves it from its own `hand` to the end of `pile`."""

    seat: int
    card: Card


AltaEvent = AltaShuffled | AltaHandDealt | AltaCardLaid


class AltaTable(Table, frozen=True, tag="alta"):
    """The `pile` from the bottom up, and the `hand`, which is `null` for a spectator."""

    pile: Cards
    hand: Cards | None


class AltaCatalog(Value, frozen=True):
    """The cards, from the lowest."""

    cards: Cards


class State(Value, frozen=True):
    deck: Cards = ()
    hands: tuple[Cards, ...] = ((), ())
    pile: Cards = ()

    @property
    def turn(self) -> int:
        return len(self.pile) % 2


def evolve(state: State, event: AltaEvent) -> State:
    match event:
        case AltaShuffled():
            return replace(state, deck=revealed(event.order))
        case AltaHandDealt():
            hands = with_item(state.hands, event.seat, revealed(event.cards))
            return replace(state, hands=hands, deck=state.deck[3:])
        case AltaCardLaid():
            kept = tuple(card for card in state.hands[event.seat] if card != event.card)
            hands = with_item(state.hands, event.seat, kept)
            return replace(state, hands=hands, pile=(*state.pile, event.card))


def set_up(draft: Draft[State, AltaEvent]) -> None:
    draft.emit(AltaShuffled(draft.chance.shuffle(CARDS)))
    for seat in (0, 1):
        draft.emit(AltaHandDealt(seat, tuple(sorted(draft.state.deck[:3]))))


def objection(state: State, seat: int, card: Card) -> AltaRule | None:
    if card not in state.hands[seat]:
        return AltaRule.CARD_NOT_IN_HAND
    return AltaRule.TOO_LOW if state.pile and card < state.pile[-1] else None


def legal_moves(state: State, seat: int) -> list[LayCard]:
    return [LayCard(card) for card in CARDS if not objection(state, seat, card)]


def decide(draft: Draft[State, AltaEvent], seat: int, move: LayCard) -> None:
    if broken := objection(draft.state, seat, move.card):
        raise IllegalMove(broken)
    draft.emit(AltaCardLaid(seat, move.card))


def outcome(state: State) -> Outcome | None:
    return None if legal_moves(state, state.turn) else Outcome((1 - state.turn,), "unbeaten")


def view(state: State, seat: int | None) -> AltaTable:
    return AltaTable(state.pile, None if seat is None else state.hands[seat])


def narrate(event: AltaEvent, voice: Voice[NoOptions]) -> str | None:
    if not isinstance(event, AltaCardLaid):
        return None
    name, card = voice.names[event.seat], event.card
    return Words(f"{name} pone el {card}.", f"{name} lays the {card}.").said_in(voice.language)


ALTA: Game[NoOptions, State, LayCard, AltaEvent, AltaTable] = Game(
    id="alta",
    name="ALTA",
    rules_version=1,
    seats=(2,),
    catalog=AltaCatalog(CARDS),
    options_type=NoOptions,
    table_type=AltaTable,
    move_types=(LayCard,),
    event_types=get_args(AltaEvent),
    rules=AltaRule,
    empty=lambda options, seats: State(),
    evolve=evolve,
    set_up=set_up,
    decide=decide,
    awaiting=lambda state: (state.turn,),
    outcome=outcome,
    legal_moves=legal_moves,
    timeout_move=lambda state, seat, chance: chance.pick(legal_moves(state, seat)),
    view=view,
    bots={
        "easy": lambda sight, random: random.choice(sight.legal_moves),
        "hard": lambda sight, random: sight.legal_moves[-1],
    },
    narrate=narrate,
)
