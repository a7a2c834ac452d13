"""CAZADOR, a dice duel for two. `docs/players/cazador.md` has its rules."""

from dataclasses import replace
from typing import get_args

from domain.games.cazador import (
    bots,
    decide,
    describing,
    evolve,
    legality,
    narration,
    options,
    state,
    view,
)
from domain.games.cazador.catalog import CATALOG
from domain.games.cazador.events import CazadorEvent
from domain.games.cazador.moves import CazadorMove, CazadorRule, UseRompepelotas
from tapete import Game, Words

CazadorGame = Game[
    options.CazadorOptions, state.State, CazadorMove, CazadorEvent, view.CazadorTable
]

CAZADOR: CazadorGame = Game(
    id="cazador",
    name="CAZADOR",
    description=Words(
        "Manda a tus personajes a duelos de dados hasta que al rival no le quede ninguno.",
        "Send your characters into dice duels until your rival has none left.",
    ),
    rules_version=2,
    seats=(2,),
    catalog=CATALOG,
    options_type=options.CazadorOptions,
    options_summary_type=options.CazadorOptionsSummary,
    table_type=view.CazadorTable,
    move_types=get_args(CazadorMove),
    out_of_turn=(UseRompepelotas,),
    event_types=get_args(CazadorEvent),
    rules=CazadorRule,
    settle_options=options.settle,
    admit_options=options.admit,
    summarize_options=options.summarize,
    empty=state.empty,
    evolve=evolve.evolve,
    set_up=decide.set_up,
    decide=decide.decide,
    awaiting=state.awaiting,
    outcome=state.outcome,
    legal_moves=legality.legal_moves,
    timeout_move=decide.timeout_move,
    view=view.view,
    bots={"easy": bots.easy, "hard": bots.hard},
    describe_table=describing.describe_table,
    describe_move=describing.describe_move,
    narrate=narration.narrate,
    endings={"knockout": Words("{winners} gana por nocaut.", "{winners} wins by knockout.")},
)

CAZADOR_1 = replace(CAZADOR, rules_version=1, settle_options=options.settle_version_1)
