"""What a design would change, field by field, as before and after.

It walks the structs themselves, so a new field is shown without a line of code here. Its words are the terms
`field-<name>` and, for each value of an enum, `<name>-<value>`.
"""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Any, Literal, get_args, get_origin

from msgspec import Struct, structs

from wildbond.runtime.kind import character_of, kind_of
from wildbond.runtime.lines import Term, line
from wildbond.runtime.situation import Situation
from wildbond_protocol.cards import Line
from wildbond_protocol.designs import Design, Score
from wildbond_protocol.ledger import entry_key

# Each holds a UUID, which the module shows as that document's name.
DOCUMENTS = frozenset({"actor", "caregiver", "caster", "companion", "from_token", "handler", "item"})
# Each holds a word of dnd5e's, which is a term already.
SYSTEM_WORDS = frozenset({"condition", "damage_type"})
# Left blank, each of these means something other than "none".
BLANKS = frozenset(
    {"actor", "dc", "own_scores", "range", "rounds", "side", "speed", "spell_ability", "uses", "within"}
)


def changes(now: Situation, design: Design) -> list[Line]:
    """Against the design in force. For a new creature, it is every field that is not at its default."""
    live = now.design(entry_key(design))
    found = list(_Comparison(now, live, design).of_structs(live, design))
    if live is None:
        return [line("change.new"), *found]
    return [line("change.heading"), *found] if found else [line("change.nothing")]


def is_enum(annotation: object) -> bool:
    return get_origin(annotation) is Literal or any(map(is_enum, get_args(annotation)))


def _holds_structs(*lists: object) -> bool:
    return any(isinstance(each, tuple) and each and isinstance(each[0], Struct) for each in lists)


class _Comparison:
    def __init__(self, now: Situation, live: Design | None, draft: Design) -> None:
        self._now, self._live, self._draft = now, live, draft

    def of_structs(self, old: Any, new: Any) -> Iterator[Line]:
        """With one of the two missing, the other is listed. Lists come last, with their headings."""
        lists: list[Line] = []
        for field in structs.fields(new or old):
            before, after = (getattr(side, field.name, field.default) for side in (old, new))
            if before == after or self._is_bookkeeping(field.name):
                continue
            if _holds_structs(before, after):
                lists += self._of_lists(field.name, before, after)
            elif field.name == "items":
                yield from self._of_items(before, after)
            elif isinstance(before, Struct) or isinstance(after, Struct):
                if field.name == "growth" and None in (before, after):
                    # With no formulas, it has no field to show that it is on.
                    yield line("change.set", field=Term("field-growth"), after=Term("yes" if after else "no"))
                yield from self.of_structs(*(s if isinstance(s, Struct) else None for s in (before, after)))
            else:
                values = {}
                if old is not None:
                    values["before"] = self._words(self._live, field, before)
                if new is not None:
                    values["after"] = self._words(self._draft, field, after)
                key = "change.set" if old is None else "change.unset" if new is None else "change.changed"
                yield line(key, field=Term(f"field-{field.name}"), **values)
        yield from lists

    def _of_items(self, old: tuple[str, ...], new: tuple[str, ...]) -> Iterator[Line]:
        field = Term("field-items")
        yield from (line("change.unset", field=field, before=Term(uuid)) for uuid in old if uuid not in new)
        yield from (line("change.set", field=field, after=Term(uuid)) for uuid in new if uuid not in old)

    def _is_bookkeeping(self, name: str) -> bool:
        """An id that the form made up, for a document that is yet to be made."""
        return name == "id" or (name == "companion" and getattr(self._draft, name) not in self._now.actors)

    def _of_lists(self, name: str, old: tuple[Any, ...], new: tuple[Any, ...]) -> Iterator[Line]:
        """Entries that are the same are passed over, so that removing the first does not change them all."""
        for tag, *span in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            pairs = zip_longest(old[span[0] : span[1]], new[span[2] : span[3]]) if tag != "equal" else ()
            for before, after in pairs:
                key = "change.edited" if before and after else "change.added" if after else "change.removed"
                yield line(key, entry=Term(f"entry-{name}"), name=self._name_of(before or after))
                yield from self.of_structs(before, after)

    def _name_of(self, entry: Any) -> str | Term:
        """An entry goes by the first thing that its form asks for: a name, a trigger or an item."""
        first = next(field for field in structs.fields(entry) if field.name != "id")
        return self._words(self._draft, first, getattr(entry, first.name))

    def _words(self, design: Design | None, field: structs.FieldInfo, value: Any) -> str | Term:
        name = field.name
        if value is None or value == "":
            return Term(f"blank-{name}" if name in BLANKS else "blank")
        if isinstance(value, bool):
            return Term("yes" if value else "no")
        if isinstance(value, tuple):
            return ", ".join(str(each).capitalize() for each in value)
        if design and (words := kind_of(design).value_in_words(self._now, design, name, value)):
            return words
        if name == "bring_in_item" and design:
            return Term(f"{character_of(design)}.Item.{value}")
        if name in DOCUMENTS and value in self._now.actors:
            return self._now.actors[value].name
        if name in DOCUMENTS or name in SYSTEM_WORDS or (is_enum(field.type) and value in get_args(Score)):
            return Term(value)
        if is_enum(field.type):
            return Term(f"{name}-{value}")
        return f"{value:g}" if isinstance(value, float) else str(value)
