"""G4: why a creature gets no ruling on its turn. The GM is told once, and the panel says the same."""

from collections.abc import Iterator

from msgspec.structs import replace

from wildbond.rules.common import identity
from wildbond.runtime.events import Hindered, TokenInDoubt
from wildbond.runtime.kind import Hindrance, bearer_of, character_of, kind_of
from wildbond.runtime.lines import gm_line, line
from wildbond.runtime.ruling import Ruling
from wildbond.runtime.situation import Situation
from wildbond_protocol.cards import Button
from wildbond_protocol.designs import Design
from wildbond_protocol.events import BringAlong, Pause
from wildbond_protocol.facts import Combat
from wildbond_protocol.ledger import LastSeen, Paused, entry_key, subject_in


def hindrance(now: Situation, design: Design) -> Hindrance | None:
    return _of_character(now, character_of(design)) or _of_creature(now, design)


def bring_along_button(design: Design) -> Button:
    return Button(line("button.bring-along"), BringAlong(character_of(design)), gm_only=False, on_hud=True)


def _of_character(now: Situation, character: str) -> Hindrance | None:
    candidates = now.candidates(character)
    if not candidates:
        return None
    text = gm_line("token.which", name=now.actors[character].name)
    return Hindrance(text, tuple(identity.token_buttons(character, candidates)), candidates[0].token.scene)


def _of_creature(now: Situation, design: Design) -> Hindrance | None:
    """One that has not been cast or brought in is owed no ruling."""
    kind, name = kind_of(design), now.creature_name(design)
    if bearer_of(design) not in now.actors or (kind.presence and not now.presence(design)):
        return None
    if now.is_paused(design):
        key = None if now.entry(Paused) else entry_key(design)
        resume = Button(line("button.resume" if key else "button.resume-all"), Pause(False, key))
        return Hindrance(gm_line("hindered.paused" if key else "hindered.all-paused", name=name), (resume,))
    if found := kind.hindrance(now, design):
        return found
    character = now.figure_of(character_of(design))
    if character and now.is_away(design):
        return Hindrance(
            gm_line("hindered.away", name=name), (bring_along_button(design),), character.token.scene
        )
    return None


def _noted(seen: LastSeen, found: Hindrance | None) -> LastSeen:
    """A protocol-1 table keeps only `told`, which then stands for any hindrance."""
    if found is None:
        return replace(seen, told=False)
    about = f"{found.text.key}:{found.scene}"
    return (
        seen if seen.told and seen.told_about in ("", about) else replace(seen, told=True, told_about=about)
    )


def _is_news(now: Situation, subject: str, found: Hindrance | None) -> bool:
    return _noted(now.last_seen(subject), found) != now.last_seen(subject)


def doubts(now: Situation) -> Iterator[TokenInDoubt]:
    """These cannot wait for a turn, as nobody knows whose turn that would be."""
    for character in dict.fromkeys(character_of(d) for d in now.designs() if not now.is_paused(d)):
        if (found := _of_character(now, character)) and _is_news(now, character, found):
            yield TokenInDoubt(character)


def at_turns(now: Situation, combat: Combat, rows: set[str]) -> Iterator[Hindered | TokenInDoubt]:
    """What the GM has yet to be told as these rows' turns start, or what has been cured since they were.

    A pause of everything has had its own card.
    """
    if now.is_paused():
        return
    actors = {row.actor for row in combat.rows if row.id in rows}
    tokens = {row.token for row in combat.rows if row.id in rows}
    for character in dict.fromkeys(map(character_of, now.designs())):
        its_turn = character in actors or any(it.token.uuid in tokens for it in now.candidates(character))
        if its_turn and _is_news(now, character, _of_character(now, character)):
            yield TokenInDoubt(character)
    for design in now.designs():
        key, character = entry_key(design), character_of(design)
        own_row = kind_of(design).actor(design) in actors - {None} and now.combat_of(character) is None
        if (character in actors or own_row) and _is_news(now, subject_in(key), _of_creature(now, design)):
            yield Hindered(key)


def token_in_doubt(ruling: Ruling, event: TokenInDoubt) -> None:
    if actor := ruling.now.actors.get(event.character):
        _tell(ruling, actor.uuid, actor.name, _of_character(ruling.now, actor.uuid))


def hindered(ruling: Ruling, event: Hindered) -> None:
    if design := ruling.now.design(event.design):
        name = ruling.now.creature_name(design)
        _tell(ruling, subject_in(event.design), name, _of_creature(ruling.now, design))


def _tell(ruling: Ruling, subject: str, name: str, found: Hindrance | None) -> None:
    if not _is_news(ruling.now, subject, found):
        return
    ruling.record(_noted(ruling.now.last_seen(subject), found), not_undoable=True)
    if found:
        card = ruling.card
        card.private = card.final = True
        card.begin("hindered", name)
        card.lines.append(found.text)
        card.buttons += found.cures
