"""PLAGA: grow four healthy crops, and spoil everyone else's."""

from dataclasses import replace
from typing import get_args

from domain.games.plaga import bots, turns
from domain.games.plaga.catalog import CATALOG
from domain.games.plaga.decide import compost_by_chance, compost_first_card, decide, legal_moves
from domain.games.plaga.describing import describe_move, describe_table
from domain.games.plaga.events import PlagaEvent
from domain.games.plaga.evolve import evolve
from domain.games.plaga.moves import PlagaMove, PlagaRule
from domain.games.plaga.narration import narrate
from domain.games.plaga.state import State, empty
from domain.games.plaga.view import PlagaTable, view
from tapete import Game, NoOptions, Words

PLAGA: Game[NoOptions, State, PlagaMove, PlagaEvent, PlagaTable] = Game(
    id="plaga",
    name="PLAGA",
    description=Words(
        "Planta cuatro hortalizas, mantenlas sin bichos hasta tu turno y estropea las ajenas.",
        "Grow four crops and keep them free of pests until your turn, while you spoil the others.",
    ),
    rules_version=2,
    seats=range(2, 7),
    catalog=CATALOG,
    table_type=PlagaTable,
    move_types=get_args(PlagaMove),
    event_types=get_args(PlagaEvent),
    rules=PlagaRule,
    empty=empty,
    evolve=evolve,
    set_up=turns.set_up,
    decide=decide,
    resign=turns.resign,
    stop=turns.stop,
    awaiting=turns.awaiting,
    outcome=lambda state: state.outcome,
    legal_moves=legal_moves,
    timeout_move=compost_by_chance,
    view=view,
    bots={"easy": bots.easy, "hard": bots.hard},
    describe_table=describe_table,
    describe_move=describe_move,
    narrate=narrate,
    endings={
        "harvest": Words("{winners} cosecha y gana la partida.", "{winners} wins with a harvest.")
    },
)

PLAGA_1 = replace(PLAGA, rules_version=1, timeout_move=compost_first_card)
