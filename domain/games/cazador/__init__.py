"""CAZADOR, a dice duel for two. `docs/rules/cazador.md` has its rules."""

from typing import get_args

from domain.games.cazador import bots, decide, evolve, legality, narration, options, state, view
from domain.games.cazador.catalog import CATALOG
from domain.games.cazador.events import CazadorEvent
from domain.games.cazador.moves import CazadorMove, CazadorRule, UseRompepelotas
from domain.rules import Game

CazadorGame = Game[
    options.CazadorOptions, state.State, CazadorMove, CazadorEvent, view.CazadorTable
]

CAZADOR: CazadorGame = Game(
    id="cazador",
    name="CAZADOR",
    rules_version=1,
    min_seats=2,
    max_seats=2,
    catalog=CATALOG,
    options_type=options.CazadorOptions,
    options_summary_type=options.CazadorOptionsSummary,
    table_type=view.CazadorTable,
    move_types=get_args(CazadorMove),
    out_of_turn=(UseRompepelotas,),
    event_types=get_args(CazadorEvent),
    rules=CazadorRule,
    settle_options=options.settle,
    summarize_options=options.summarize,
    empty=state.empty,
    evolve=evolve.evolve,
    set_up=decide.set_up,
    decide=decide.decide,
    awaiting=state.awaiting,
    win=state.win,
    legal_moves=legality.legal_moves,
    timeout_move=decide.timeout_move,
    view=view.view,
    bots={"easy": bots.easy, "hard": bots.hard},
    narrate=narration.narrate,
)
