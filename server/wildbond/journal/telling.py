"""A ruling in one line, for the server's window and the log."""

from wildbond.engine.record import RulingRecord
from wildbond.wording import tell
from wildbond_protocol.cards import Card


def card_line(card: Card) -> str:
    title, *lines = tell(card)
    heading = title if card.state == "done" else f"{title} ({card.state})"
    return f"{heading}: {' '.join(lines)}" if lines else heading


def case_line(case: RulingRecord) -> str:
    card = case.card_now()
    return card_line(card) if card else f"{case.event.__struct_config__.tag} ({case.state})"
