"""The commands that make and unmake creatures: they write actors and their items."""

from copy import deepcopy

from msgspec.structs import replace

from wildbond.sim.headless import system
from wildbond.sim.headless.documents import ActorDocument, BeforeTaming, Documents, Gone, Item, Size
from wildbond_protocol.commands import Build, EraseSpell, Release, Tame, WriteSpell
from wildbond_protocol.designs import Ability
from wildbond_protocol.facts import Vitals

SIZES: dict[str, Size] = {"tiny": 0, "sm": 1, "med": 2, "lg": 3, "huge": 4, "grg": 5}
TOKEN_WIDTHS = (0.5, 1, 1, 2, 3, 4)


def tame(documents: Documents, command: Tame) -> None:
    design = command.design
    caregiver = documents.actor(design.caregiver)
    if design.from_token and design.companion not in documents.actors:
        _link(documents, design.from_token, design.companion)
    beast = documents.actor(design.companion)
    tokens = documents.tokens_of(beast.uuid)
    if beast.before_taming is None:
        dispositions = {token.uuid: token.disposition for token in tokens}
        beast.before_taming = BeforeTaming(beast.owners, beast.saves_against_death, dispositions)
    beast.owners, beast.saves_against_death = caregiver.owners, True
    for token in tokens:
        token.disposition = command.disposition


def _link(documents: Documents, token_uuid: str, new_uuid: str) -> None:
    token = documents.token(token_uuid)
    documents.actors[new_uuid] = replace(deepcopy(documents.actor(token.actor)), uuid=new_uuid)
    if token.actor.startswith(token.uuid):
        del documents.actors[token.actor]
    token.actor = new_uuid
    for row in documents.combat.rows if documents.combat else ():
        if row.token == token_uuid:
            row.actor = new_uuid


def release(documents: Documents, command: Release) -> None:
    beast = documents.actors.get(command.actor)
    if beast is None or beast.before_taming is None:
        return
    before, beast.before_taming, beast.ferocity = beast.before_taming, None, 0
    beast.owners, beast.saves_against_death = before.owners, before.saves_against_death
    for token in documents.tokens_of(beast.uuid):
        token.disposition = before.dispositions.get(token.uuid, token.disposition)


def write_spell(documents: Documents, command: WriteSpell) -> None:
    design = command.design
    caster = documents.actor(design.caster)
    spell = Item(design.spell, design.name, "spell", command.activation)
    if design.adopted:
        if design.spell not in caster.items:
            raise Gone(design.spell)
        there = caster.items[design.spell]
        spell = replace(there, activation=command.activation, before_adoption=there.before_adoption or there)
    caster.items[design.spell] = spell
    documents.actors.setdefault(command.template, ActorDocument(command.template, design.name, Vitals(1), 1))


def erase_spell(documents: Documents, command: EraseSpell) -> None:
    design = command.design
    made = f"Actor.{design.id}"
    if not any(token.actor.endswith(made) for token in documents.tokens.values()):
        documents.actors.pop(made, None)
    caster = documents.actors.get(design.caster)
    if caster is None or design.spell not in caster.items:
        return
    spell = caster.items[design.spell]
    if design.adopted:
        caster.items[design.spell] = spell.before_adoption or spell
    else:
        del caster.items[design.spell]


def build(documents: Documents, command: Build) -> None:
    design, sheet = command.design, command.sheet
    handler = documents.actor(design.handler)
    actor = documents.actors.setdefault(design.companion, ActorDocument(design.companion, "", Vitals(0), 0))
    if not actor.built or actor.max_hp != sheet.max_hp:
        actor.vitals = replace(actor.vitals, hp=command.hp)
    if actor.built and actor.size != SIZES[design.size]:
        width = TOKEN_WIDTHS[SIZES[design.size]]
        for token in documents.tokens_of(actor.uuid):
            token.place = replace(token.place, width=width, height=width)
    actor.name, actor.size, actor.owners, actor.built = design.name, SIZES[design.size], handler.owners, True
    actor.scores, actor.max_hp, actor.ac, actor.speeds = sheet.scores, sheet.max_hp, sheet.ac, sheet.speeds
    actor.items = {ability.id: _item(actor, ability) for ability in design.abilities}
    for token in documents.tokens_of(actor.uuid):
        token.disposition = command.disposition


def _item(actor: ActorDocument, ability: Ability) -> Item:
    item = Item(ability.id, ability.name, formula=ability.formula, reach=ability.range)
    if ability.kind == "attack":
        item.kind, item.damage_type = "attack", ability.damage_type
        item.bonus = max(system.modifier(actor, "str"), system.modifier(actor, "dex"))
    elif ability.kind == "heal":
        item.kind, item.damage_type = "heal", "healing"
    return item
