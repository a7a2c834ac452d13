"""A character on the table, whose values a ROMPEPELOTAS may have changed."""

from domain.games.cazador.deck import HIGHEST, LOWEST, STATS, CazadorCharacter, Stat
from tapete import Value, replace


class CazadorFighter(Value, frozen=True):
    """The character `id` in a duel, with its current values."""

    id: str
    pina: int
    aguante: int
    puteada: int
    calentura: int
    coma_alcoholico: int

    def value(self, stat: Stat) -> int:
        value: int = getattr(self, stat)
        return value

    def shifted(self, by: int, stat: Stat | None) -> "CazadorFighter":
        """With `stat`, or all five values, moved as far towards `by` as the limits let it."""
        stats = (stat,) if stat else STATS
        values = {each: max(LOWEST, min(HIGHEST, self.value(each) + by)) for each in stats}
        return replace(self, **values)


def as_printed(card: CazadorCharacter) -> CazadorFighter:
    return CazadorFighter(
        card.id, card.pina, card.aguante, card.puteada, card.calentura, card.coma_alcoholico
    )
