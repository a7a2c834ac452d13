"""What a seat may do on its turn, and the ways to get it wrong."""

from domain.games.plaga.cards import Card, Cards, Crop
from tapete import Move, Rule, SeatNumber


class PlayCard(Move, frozen=True, tag="plaga.play"):
    """Plays a card from the hand, with exactly the `fields` that the catalogue lists for it.

    `rival` is another seat in play, `rival_crop` a crop in its garden, and `own_crop` one in the
    player's. `null` is the same as absent.
    """

    card: Card
    rival: SeatNumber | None = None
    rival_crop: Crop | None = None
    own_crop: Crop | None = None


class CompostCards(Move, frozen=True, tag="plaga.compost"):
    """Composts one to three cards from the hand, in the order given: the last ends on top."""

    cards: Cards


PlagaMove = PlayCard | CompostCards


class PlagaRule(Rule):
    CARD_NOT_IN_HAND = (
        "card_not_in_hand",
        "You can only use cards that are in your hand.",
        "Solo puedes usar cartas de tu mano.",
    )
    COMPOST_COUNT = (
        "compost_count",
        "Compost one, two or three cards.",
        "Tira al compost una, dos o tres cartas.",
    )
    EXTRA_PLAY_OWED = (
        "extra_play_owed",
        "After Abono turbo you must play a card if you can.",
        "Tras Abono turbo debes jugar una carta, si puedes.",
    )

    RIVAL_REQUIRED = ("rival_required", "This card needs `rival`.", "Esta carta necesita `rival`.")
    RIVAL_CROP_REQUIRED = (
        "rival_crop_required",
        "This card needs `rival_crop`.",
        "Esta carta necesita `rival_crop`.",
    )
    OWN_CROP_REQUIRED = (
        "own_crop_required",
        "This card needs `own_crop`.",
        "Esta carta necesita `own_crop`.",
    )
    RIVAL_NOT_ALLOWED = (
        "rival_not_allowed",
        "This card takes no `rival`.",
        "Esta carta no lleva `rival`.",
    )
    RIVAL_CROP_NOT_ALLOWED = (
        "rival_crop_not_allowed",
        "This card takes no `rival_crop`.",
        "Esta carta no lleva `rival_crop`.",
    )
    OWN_CROP_NOT_ALLOWED = (
        "own_crop_not_allowed",
        "This card takes no `own_crop`.",
        "Esta carta no lleva `own_crop`.",
    )

    RIVAL_IS_SELF = (
        "rival_is_self",
        "`rival` must be another seat than your own.",
        "`rival` debe ser un asiento distinto del tuyo.",
    )
    RIVAL_NOT_IN_PLAY = (
        "rival_not_in_play",
        "`rival` must be a seat that is in play.",
        "`rival` debe ser un asiento que siga en juego.",
    )
    RIVAL_CROP_NOT_PLANTED = (
        "rival_crop_not_planted",
        "The rival's garden lacks that crop.",
        "Esa hortaliza no está en el huerto del rival.",
    )
    OWN_CROP_NOT_PLANTED = (
        "own_crop_not_planted",
        "Your garden lacks that crop.",
        "Esa hortaliza no está en tu huerto.",
    )

    DUPLICATE_CROP = (
        "duplicate_crop",
        "A garden cannot hold two of the same crop.",
        "Un huerto no puede tener dos hortalizas iguales.",
    )
    GREENHOUSE_UNTOUCHABLE = (
        "greenhouse_untouchable",
        "This card cannot touch a greenhouse.",
        "Esta carta no puede tocar un invernadero.",
    )
    WRONG_PEST = (
        "wrong_pest",
        "That pest does not go on that crop.",
        "Ese bicho no ataca a esa hortaliza.",
    )
    WRONG_REMEDY = (
        "wrong_remedy",
        "That remedy does not go on that crop.",
        "Ese remedio no sirve para esa hortaliza.",
    )
    NO_REMEDY_TO_STEAL = (
        "no_remedy_to_steal",
        "The rival's crop carries no loose remedy.",
        "La hortaliza del rival no tiene un remedio suelto.",
    )
    NO_PEST_TO_FLING = (
        "no_pest_to_fling",
        "Your crop carries no pest.",
        "Tu hortaliza no tiene ningún bicho.",
    )
    CROP_IS_PROTECTED = (
        "crop_is_protected",
        "Carretilla cannot take a crop that has a remedy.",
        "La Carretilla no puede llevarse una hortaliza protegida.",
    )
    NOTHING_TO_REGROW = (
        "nothing_to_regrow",
        "The compost holds no crop that your garden lacks.",
        "En el compost no hay ninguna hortaliza que te falte.",
    )
    NOTHING_TO_WASH = (
        "nothing_to_wash",
        "There is no loose remedy on the table.",
        "No hay ningún remedio suelto en la mesa.",
    )
    NOTHING_TO_EAT = (
        "nothing_to_eat",
        "There is no pest in your garden.",
        "No hay ningún bicho en tu huerto.",
    )
    BOTH_GARDENS_EMPTY = (
        "both_gardens_empty",
        "Two empty gardens cannot be exchanged.",
        "No se pueden cambiar dos huertos vacíos.",
    )
