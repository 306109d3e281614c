"""The commands that make and unmake creatures: they write actors and their items."""

from copy import deepcopy

from msgspec.structs import replace

from wildbond.sim.headless import items
from wildbond.sim.headless.documents import ActorDocument, BeforeTaming, Documents, Gone, Item, Size
from wildbond.sim.headless.identity import WhoIsWho
from wildbond_protocol.commands import Build, EraseSpell, Release, Tame, WriteSpell
from wildbond_protocol.facts import Vitals

SIZES: dict[str, Size] = {"tiny": 0, "sm": 1, "med": 2, "lg": 3, "huge": 4, "grg": 5}
TOKEN_WIDTHS = (0.5, 1, 1, 2, 3, 4)


def tame(documents: Documents, command: Tame) -> None:
    design, who = command.design, WhoIsWho(documents)
    caregiver, named = who.need(design.caregiver), documents.tokens.get(design.from_token or "")
    if design.companion not in documents.actors:
        origin = design.origin
        copied = named.actor if named else origin.actor if origin else command.model or design.companion
        model = documents.actor(copied)
        documents.actors[design.companion] = replace(
            deepcopy(model), uuid=design.companion, name=(origin or model).name, before_taming=None
        )
    beast, own = documents.actor(design.companion), who.linked_tokens(design.companion)
    new = [token for token in (named, *who.linked_tokens(command.model or "")) if token and token not in own]
    before = beast.before_taming or BeforeTaming(
        beast.owners, beast.saves_against_death, {}, beast.disposition
    )
    before.dispositions = {token.uuid: token.disposition for token in (*own, *new)} | before.dispositions
    beast.before_taming, beast.saves_against_death, beast.disposition = before, True, command.disposition
    for form in (beast, *who.forms_for(beast.uuid)):
        form.owners = caregiver.owners
    for token in new:
        if not token.is_linked:
            del documents.actors[token.actor]
        token.actor = beast.uuid
        documents.repoint(token.uuid, token)
    for token in (*own, *new):
        token.disposition = command.disposition


def release(documents: Documents, command: Release) -> None:
    beast, who = documents.actors.get(command.actor), WhoIsWho(documents)
    if beast is None or beast.before_taming is None:
        return
    before, beast.before_taming, beast.ferocity = beast.before_taming, None, 0
    beast.saves_against_death, beast.disposition = before.saves_against_death, before.disposition
    for form in (beast, *who.forms_for(beast.uuid)):
        form.owners = before.owners
    for token in who.linked_tokens(beast.uuid):
        token.disposition = before.dispositions.get(token.uuid, token.disposition)


def write_spell(documents: Documents, command: WriteSpell) -> None:
    design = command.design
    caster = documents.own_form(WhoIsWho(documents).need(design.caster))
    spell = Item(design.spell, design.name, "spell", command.activation)
    if design.adopted:
        if design.spell not in caster.items:
            raise Gone(design.spell)
        there = caster.items[design.spell]
        spell = replace(there, activation=command.activation, before_adoption=there.before_adoption or there)
    caster.items[design.spell] = spell
    items.copy_for_summon(documents, caster, design)
    documents.actors.setdefault(command.template, ActorDocument(command.template, design.name, Vitals(1), 1))


def erase_spell(documents: Documents, command: EraseSpell) -> None:
    design = command.design
    made = f"Actor.{design.id}"
    if not any(token.actor.endswith(made) for token in documents.tokens.values()):
        documents.actors.pop(made, None)
    playing = WhoIsWho(documents).actor_for(design.caster)
    caster = documents.own_form(playing) if playing else None
    if caster:
        items.copy_for_summon(documents, caster, replace(design, effects=()))
    if caster is None or design.spell not in caster.items:
        return
    spell = caster.items[design.spell]
    if design.adopted:
        caster.items[design.spell] = spell.before_adoption or spell
    else:
        del caster.items[design.spell]


def build(documents: Documents, command: Build) -> None:
    design, sheet = command.design, command.sheet
    handler = WhoIsWho(documents).need(design.handler)
    actor = documents.actors.setdefault(design.companion, ActorDocument(design.companion, "", Vitals(0), 0))
    if not actor.built or actor.max_hp != sheet.max_hp:
        actor.vitals = replace(actor.vitals, hp=command.hp)
    if actor.built and actor.size != SIZES[design.size]:
        width = TOKEN_WIDTHS[SIZES[design.size]]
        for token in documents.tokens_of(actor.uuid):
            token.place = replace(token.place, width=width, height=width)
    actor.name, actor.size, actor.owners, actor.built = design.name, SIZES[design.size], handler.owners, True
    actor.scores, actor.max_hp, actor.ac, actor.speeds = sheet.scores, sheet.max_hp, sheet.ac, sheet.speeds
    written = (items.for_ability(documents, actor, ability) for ability in design.abilities)
    actor.items = {item.id: item for item in written if item}
    for token in documents.tokens_of(actor.uuid):
        token.disposition = command.disposition
