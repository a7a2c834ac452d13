"""Events as sentences. A hidden field is never read, so the telling is as masked as the event."""

from domain.games.plaga import events
from domain.games.plaga.gardens import Plot
from domain.games.plaga.wording import listed
from tapete import NoOptions, Voice, Words

# Each blank is filled from the event's field of that name.
_SENTENCES: dict[type[events.PlagaEvent], Words] = {
    events.PlagaTableLaid: Words("Se barajan las {deck} cartas.", "The {deck} cards are shuffled."),
    events.CardsDrawn: Words("{seat} roba {cards}.", "{seat} draws {cards}."),
    events.CompostReshuffled: Words(
        "Se baraja el compost para formar un mazo nuevo.",
        "The compost is shuffled into a new deck.",
    ),
    events.TurnStarted: Words("Turno de {seat}.", "It is {seat}'s turn."),
    events.CardPlayed: Words("{seat} juega {card}.", "{seat} plays {card}."),
    events.CardsComposted: Words(
        "{seat} tira al compost {composted}.", "{seat} composts {composted}."
    ),
    events.CropPlanted: Words(
        "En el huerto de {seat} ya crece {plot}.", "{plot} now grows in {seat}'s garden."
    ),
    events.CropInfested: Words(
        "Un bicho invade la hortaliza {plot} de {seat}.", "The pest infests {seat}'s {plot}."
    ),
    events.PestRepelled: Words(
        "La hortaliza {plot} de {seat} resiste al bicho, pero pierde su remedio.",
        "{seat}'s {plot} resists the pest, but loses its remedy.",
    ),
    events.CropUprooted: Words(
        "{attacker} arranca la hortaliza {crop} de {seat}, que va al compost.",
        "{attacker} uproots {seat}'s {crop}, which goes to the compost.",
    ),
    events.CropProtected: Words(
        "{seat} protege su hortaliza {plot}.", "{seat}'s {plot} is protected."
    ),
    events.CropCured: Words("{seat} cura su hortaliza {plot}.", "{seat}'s {plot} is cured."),
    events.GreenhouseBuilt: Words(
        "La hortaliza {plot} de {seat} ya es un invernadero.",
        "{seat}'s {plot} is now a greenhouse.",
    ),
    events.RemedyStolen: Words(
        "La urraca se lleva el remedio de la hortaliza {plot} de {seat}.",
        "The magpie steals the remedy from {seat}'s {plot}.",
    ),
    events.CropRegrown: Words(
        "{seat} saca {plot} del compost a su huerto.", "{seat} regrows {plot} from the compost."
    ),
    events.HandsExchanged: Words(
        "{seat} cambia su mano por la de {rival}.", "{seat} swaps hands with {rival}."
    ),
    events.ExtraPlayGranted: Words("{seat} vuelve a jugar.", "{seat} plays again."),
    events.RemediesWashedAway: Words(
        "El chaparrón se lleva {composted}.", "The downpour washes away {composted}."
    ),
    events.PestsEaten: Words(
        "Las mariquitas limpian de {composted} el huerto de {seat}.",
        "The ladybirds rid {seat}'s garden of {composted}.",
    ),
    events.CropsExchanged: Words(
        "{seat} cambia su hortaliza {given} por {taken} de {rival}.",
        "{seat} trades {given} for {rival}'s {taken}.",
    ),
    events.GardensExchanged: Words(
        "{seat} cambia su huerto por el de {rival}.", "{seat} swaps gardens with {rival}."
    ),
    events.HandBlownAway: Words(
        "El vendaval se lleva la mano de {seat}: {composted}.",
        "The gale blows away {seat}'s hand: {composted}.",
    ),
    events.CropCarted: Words(
        "{seat} se lleva la hortaliza {plot} de {rival}.", "{seat} carts off {rival}'s {plot}."
    ),
    events.PestFlung: Words(
        "{seat} lanza el bicho de su hortaliza {plot}.",
        "The pest is flung off {seat}'s {plot}.",
    ),
    events.GardenAbandoned: Words(
        "La mano y el huerto de {seat} van al compost.",
        "{seat}'s hand and garden go to the compost.",
    ),
    events.CropsHarvested: Words("{seat} cosecha {crops}.", "{seat} harvests {crops}."),
}
_UPROOTED_AND_KEPT = Words(
    "{attacker} arranca la hortaliza {crop} de {seat} y se la queda.",
    "{attacker} uproots {seat}'s {crop} and keeps it.",
)
_HANDS_SEEN = Words(
    "{seat} cambia su mano ({given}) por la de {rival} ({taken}).",
    "{seat} swaps hands with {rival}, giving {given} for {taken}.",
)
_DRAWN_ONE = Words("{seat} roba una carta.", "{seat} draws a card.")
_DRAWN_SOME = Words("{seat} roba {count} cartas.", "{seat} draws {count} cards.")


def narrate(event: events.PlagaEvent, voice: Voice[NoOptions]) -> str | None:
    sentence = _sentence(event)
    if sentence is None:
        return None
    return sentence.said_in(voice.language).format_map(_Blanks(event, voice))


def _sentence(event: events.PlagaEvent) -> Words | None:
    if isinstance(event, events.CardsDrawn) and event.cards is None:
        return _DRAWN_ONE if event.count == 1 else _DRAWN_SOME
    if isinstance(event, events.CropUprooted) and event.replanted:
        return _UPROOTED_AND_KEPT
    if isinstance(event, events.HandsExchanged) and event.given is not None:
        return _HANDS_SEEN
    return _SENTENCES.get(type(event))


class _Blanks:
    """An event's fields in words."""

    def __init__(self, event: events.PlagaEvent, voice: Voice[NoOptions]) -> None:
        self._event = event
        self._voice = voice

    def __getitem__(self, field: str) -> str:
        value = getattr(self._event, field)
        match field, value:
            case "seat" | "rival" | "attacker", _:
                return self._voice.names[int(value)]
            case "card" | "crop", _:
                return listed([value], self._voice.language)
            case _, Plot():
                return listed([value.crop], self._voice.language)
            case _, tuple():
                return listed(value, self._voice.language)
            case _:
                return str(value)
