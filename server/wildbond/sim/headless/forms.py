"""dnd5e's Wild Shape and Polymorph. Neither is damage, so nothing is reported."""

from copy import deepcopy

from msgspec.structs import replace

from wildbond.sim.headless.documents import ActorDocument, Documents, Item, unlinked_actor
from wildbond.sim.headless.identity import world_actor
from wildbond.sim.headless.table import Table
from wildbond_protocol.facts import Speeds, Vitals


def transform(table: Table, actor: ActorDocument, hp: int, attack: Item, speed: float | None = None) -> None:
    """A linked actor's form is a new actor behind its tokens. An unlinked one changes in place."""
    documents = table.documents
    form = replace(
        deepcopy(actor),
        vitals=Vitals(hp),
        max_hp=hp,
        items={attack.id: attack},
        speeds=actor.speeds if speed is None else Speeds(speed),
        saves_against_death=False,
        before_growth=None,
    )
    if actor.uuid != world_actor(actor.uuid):
        form.before_form = actor.before_form or actor
        token = documents.tokens_of(actor.uuid)[0]
        token.formerly = (*token.formerly, token.uuid)
    else:
        form.uuid, form.original, form.reports = f"Actor.{table.new_id()}", actor.original or actor.uuid, []
        _point(documents, actor.uuid, form.uuid)
    documents.actors[form.uuid] = form
    table.touch()


def revert(table: Table, form: ActorDocument) -> None:
    """An unlinked token is replaced by a new one, which takes over its rows."""
    documents = table.documents
    if form.before_form:
        old = documents.tokens.pop(documents.tokens_of(form.uuid)[0].uuid)
        uuid = f"Scene.{old.scene}.Token.{table.new_id()}"
        actor = replace(form.before_form, uuid=unlinked_actor(uuid, world_actor(form.uuid)))
        documents.actors[actor.uuid] = actor
        documents.repoint(old.uuid, replace(old, uuid=uuid, actor=actor.uuid))
    elif form.original:
        _point(documents, form.uuid, form.original)
    else:
        return
    del documents.actors[form.uuid]
    table.touch()


def _point(documents: Documents, old: str, new: str) -> None:
    """dnd5e changes only the tokens on the scene in view, which is the active one if the actor is on it."""
    tokens = documents.tokens_of(old)
    for token in [token for token in tokens if token.scene == documents.active_scene] or tokens:
        token.actor = new
        documents.repoint(token.uuid, token)
