"""Brisca, for two players or for two teams of two. README.md has its rules."""

from typing import get_args

from tapete import Game, NoOptions, Words
from tapete_brisca import bots, rules, words
from tapete_brisca.layout import layout
from tapete_brisca.rules import BriscaEvent, BriscaRule, BriscaTable, Play, State

BRISCA: Game[NoOptions, State, Play, BriscaEvent, BriscaTable] = Game(
    id="brisca",
    name="Brisca",
    description=Words(
        "Juega cualquier carta: gana la baza el triunfo más alto o, si no hay, la más alta del "
        "palo de salida. De más a menos: el as, que vale 11, el tres 10, el rey 4, el caballo 3, "
        "la sota 2, y del 7 al 2, nada. Gana quien pase de 60. Entre cuatro, las parejas suman.",
        "Play any card: the highest trump takes the trick, or else the highest of the suit led. "
        "From the top: the ace, worth 11, the three 10, the king 4, the knight 3, the jack 2, and "
        "7 down to 2, nothing. More than 60 wins. With four, partners score together.",
    ),
    seats=(2, 4),
    teams=lambda seats: [rules.side(seat) for seat in range(seats)] if seats == 4 else None,
    table_type=BriscaTable,
    move_types=(Play,),
    event_types=get_args(BriscaEvent),
    rules=BriscaRule,
    empty=lambda options, seats: State(hands=((),) * seats, scores=(0,) * seats),
    set_up=rules.set_up,
    decide=rules.decide,
    evolve=rules.evolve,
    awaiting=lambda state: (state.after_leader(len(state.trick)),),
    legal_moves=lambda state, seat: [Play(card) for card in state.hands[seat]],
    outcome=rules.outcome,
    view=rules.view,
    bots={"hard": bots.hard},
    layout=layout,
    describe_table=words.describe_table,
    describe_move=words.describe_move,
    narrate=words.narrate,
    endings={
        "points": Words("Victoria de {winners}, a los puntos.", "A win on points for {winners}.")
    },
)
