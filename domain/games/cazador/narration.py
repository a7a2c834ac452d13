"""Each event as a sentence. Names are only ever values, so braces in one stay text."""

from typing import assert_never

from domain.games.cazador import events
from domain.games.cazador.deck import CazadorDeck
from domain.games.cazador.help import stat_name
from domain.games.cazador.options import CazadorOptions, deck_of
from domain.games.cazador.state import rival
from tapete import Voice, Words

_SENTENCES = {
    "dealt": Words(
        "Se reparten los personajes: {count} para cada lado.",
        "The characters are dealt: {count} for each side.",
    ),
    "shuffled": Words(
        "Se mezcla un mazo de {count} ROMPEPELOTAS.", "A deck of {count} ROMPEPELOTAS is shuffled."
    ),
    "initiative": Words(
        "{first} saca {one} y {second} saca {other}: empieza {who}.",
        "{first} rolls {one} and {second} rolls {other}: {who} attacks first.",
    ),
    "initiative_tied": Words(
        "{first} y {second} sacan {one}, y tiran de nuevo.",
        "{first} and {second} both roll {one}, and roll again.",
    ),
    "started": Words(
        "{who} saca a pelear a {mine}, y {rival} se defiende con {theirs}.",
        "{who} sends out {mine} to attack, and {rival} defends with {theirs}.",
    ),
    "chosen": Words(
        "{who} ataca con {stat} contra {answer}.", "{who} attacks with {stat} against {answer}."
    ),
    "attack": Words(
        "{who} tira {dice} por {stat}: poder {power}.",
        "{who} rolls {dice} for {stat}: power {power}.",
    ),
    "defend": Words(
        "{who} se defiende y tira {dice} por {stat}: poder {power}.",
        "{who} defends and rolls {dice} for {stat}: power {power}.",
    ),
    "boost": Words(
        "{who} agrega {dice} a sus dados: poder {power}.",
        "{who} adds {dice} to the dice: power {power}.",
    ),
    "reroll": Words(
        "{who} tira de nuevo y saca {dice}: poder {power}.",
        "{who} rolls again and gets {dice}: power {power}.",
    ),
    "lost": Words(
        "{who} pierde {dice} de sus dados: poder {power}.",
        "{who} loses {dice} from the dice: power {power}.",
    ),
    "passed": Words("{who} pasa.", "{who} passes."),
    "used": Words("{who} usa {card}.", "{who} uses {card}."),
    "boosted": Words(
        "{mine} suma hasta {amount} en {stat}.", "{mine} gains up to {amount} in {stat}."
    ),
    "weakened": Words(
        "{mine} resta hasta {amount} en {stat}.", "{mine} loses up to {amount} in {stat}."
    ),
    "rescued": Words("{who} rescata a {mine}.", "{who} rescues {mine}."),
    "substituted": Words(
        "{who} retira a {withdrawn}, y entra {mine}.",
        "{who} withdraws {withdrawn}, and {mine} takes over.",
    ),
    "win": Words(
        "{mine} derrota a {theirs}, {one} a {other}: el duelo es de {who}.",
        "{mine} defeats {theirs}, {one} to {other}: {who} takes the duel.",
    ),
    "knockout": Words(
        "{mine} derrota a {theirs}, {one} a {other}: {rival} se queda sin personajes.",
        "{mine} defeats {theirs}, {one} to {other}: {rival} has no characters left.",
    ),
    "tie": Words("{mine} y {theirs} empatan en {one}.", "{mine} and {theirs} tie at {one}."),
    "truce": Words("{mine} y {theirs} hacen una tregua.", "{mine} and {theirs} call a truce."),
    "drawn": Words("{who} roba un ROMPEPELOTAS: {card}.", "{who} draws a ROMPEPELOTAS: {card}."),
    "drawn_unseen": Words("{who} roba un ROMPEPELOTAS.", "{who} draws a ROMPEPELOTAS."),
}


def narrate(event: events.CazadorEvent, voice: Voice[CazadorOptions]) -> str | None:
    deck, language = deck_of(voice.options), voice.language

    def say(sentence: str, seat: int = 0, /, **values: object) -> str:
        names = {"who": voice.names[seat], "rival": voice.names[rival(seat)]}
        return _SENTENCES[sentence].said_in(language).format(**names, **values)

    match event:
        case events.CharactersDealt():
            return say("dealt", count=event.piles[0])
        case events.RompepelotasShuffled(count):
            return say("shuffled", count=count) if count else None
        case events.InitiativeRolled(dice, winner):
            (first, second), (one, other) = voice.names, dice
            sentence = "initiative_tied" if winner is None else "initiative"
            return say(sentence, winner or 0, first=first, second=second, one=one, other=other)
        case events.DuelStarted(attacker):
            fighting = [fighter.id for fighter in event.fighters]
            return say("started", attacker, **_facing(deck, attacker, *fighting))
        case events.AttackChosen(seat, attack, answer):
            return say(
                "chosen", seat, stat=stat_name(attack, language), answer=stat_name(answer, language)
            )
        case events.DiceRolled(seat, cause):
            stat = stat_name(event.stat, language)
            return say(cause, seat, stat=stat, dice=_listed(event.rolled), power=event.power)
        case events.DiceLost(seat):
            return say("lost", seat, dice=_listed(event.lost), power=event.power)
        case events.ResponsePassed(seat):
            return say("passed", seat)
        case events.RompepelotasUsed(seat, card):
            return say("used", seat, card=deck.card(card).name)
        case events.FighterBoosted() | events.FighterWeakened():
            sentence = "boosted" if isinstance(event, events.FighterBoosted) else "weakened"
            name, stat = deck.character(event.fighter.id).name, stat_name(event.stat, language)
            return say(sentence, mine=name, amount=event.amount, stat=stat)
        case events.CharacterRescued(seat, character):
            return say("rescued", seat, mine=deck.character(character).name)
        case events.FighterSubstituted(seat, withdrawn, fighter):
            old, new = deck.character(withdrawn), deck.character(fighter.id)
            return say("substituted", seat, withdrawn=old.name, mine=new.name)
        case events.DuelSettled(outcome):
            seat, powers = event.winner or 0, event.powers or (0, 0)
            facing = _facing(deck, seat, *event.characters)
            return say(outcome, seat, **facing, one=powers[seat], other=powers[rival(seat)])
        case events.RompepelotasDrawn(seat, drawn):
            if drawn is None:
                return say("drawn_unseen", seat)
            return say("drawn", seat, card=deck.card(drawn).name)
        case events.PhaseOpened():
            return None
        case _:
            assert_never(event)


def _facing(deck: CazadorDeck, seat: int, *characters: str) -> dict[str, str]:
    names = [deck.character(character).name for character in characters]
    return {"mine": names[seat], "theirs": names[rival(seat)]}


def _listed(dice: tuple[int, ...]) -> str:
    return ", ".join(map(str, dice))
