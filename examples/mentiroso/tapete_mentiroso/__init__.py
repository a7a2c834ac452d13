"""Mentiroso, a game of bluff for two to six. README.md has its rules."""

from typing import get_args

from tapete import Game, NoOptions, Words
from tapete_mentiroso import bots, rules, words
from tapete_mentiroso.rules import MentirosoEvent, MentirosoMove, MentirosoTable, State

MENTIROSO: Game[NoOptions, State, MentirosoMove, MentirosoEvent, MentirosoTable] = Game(
    id="mentiroso",
    name="Mentiroso",
    description=Words(
        "Quédate sin cartas, aunque sea mintiendo. Echa de una a tres boca abajo: quien sale dice "
        "qué son, y los demás han de decir lo mismo. Cualquiera tiene 10 segundos para decir que "
        "es mentira, y quien no lleve razón se lleva el montón. Cuatro iguales se descartan.",
        "Get rid of your cards, by lying if you must. Lay one to three face down: the leader says "
        "what they are, and the others must claim the same. Anyone has 10 seconds to call it a "
        "lie, and whoever is wrong takes the pile. Four of a kind are put away.",
    ),
    seats=range(2, 7),
    table_type=MentirosoTable,
    move_types=get_args(MentirosoMove),
    event_types=get_args(MentirosoEvent),
    rules=rules.MentirosoRule,
    empty=lambda options, seats: State(hands=((),) * seats),
    set_up=rules.set_up,
    decide=rules.decide,
    evolve=rules.evolve,
    awaiting=lambda state: state.undecided or (state.turn,),
    window=lambda state: rules.WINDOW_SECONDS if state.claim else None,
    legal_moves=rules.legal_moves,
    timeout_move=rules.timeout_move,
    outcome=rules.outcome,
    view=rules.view,
    bots={"easy": bots.easy, "hard": bots.hard},
    layout=words.layout,
    describe_table=words.describe_table,
    describe_move=words.describe_move,
    describe_form=words.describe_form,
    narrate=words.narrate,
    endings={"went_out": Words("Sin cartas, gana {winners}.", "Out of cards: {winners} wins.")},
)
