"""Who may write what, under Foundry's default permissions."""

from tests.browser.harness.store import RefusedError, by_id

PLAYER, TRUSTED, ASSISTANT, GAMEMASTER = 1, 2, 3, 4
OWNER = 3

#: The lowest role that has each permission.
DEFAULT_PERMISSIONS = {
    "ACTOR_CREATE": ASSISTANT,
    "FILES_BROWSE": TRUSTED,
    "ITEM_CREATE": ASSISTANT,
    "MACRO_SCRIPT": PLAYER,
    "QUERY_USER": PLAYER,
    "SETTINGS_MODIFY": ASSISTANT,
    "TOKEN_CREATE": ASSISTANT,
    "TOKEN_DELETE": ASSISTANT,
    "WALL_DOORS": PLAYER,
}


def _owns(user, document):
    ownership = (document or {}).get("ownership") or {}
    return ownership.get(user["_id"], ownership.get("default", 0)) >= OWNER


def _owns_actor_of(user, place, holder):
    """`holder` is a token or a combatant."""
    base = by_id(place.documents["Actor"], holder.get("actorId")) or {}
    delta = {} if holder.get("actorLink") else holder.get("delta") or {}
    return _owns(user, {"ownership": (base.get("ownership") or {}) | (delta.get("ownership") or {})})


def _player_may(user, granted, place, write, entry):
    name, action = write["name"], write["action"]
    target = entry if action == "create" else place.target(name, entry)
    changed = {key.removeprefix("==") for key in entry} - {"_id"}
    match name, action:
        case "ChatMessage", _:
            return target.get("author") == user["_id"] and entry.get("author", user["_id"]) == user["_id"]
        case "Macro", "create":
            return granted("MACRO_SCRIPT")
        case "Setting", _:
            return target.get("user") == user["_id"]
        case "User", "update":
            return target is user and not changed & {"role", "permissions"}
        case "Wall", "update":
            return changed == {"ds"} and max(target.get("ds", 0), entry["ds"]) < 2
        case "Combat", "update":
            return changed <= {"round", "turn"}
        case "Combatant", _:
            allowed = action != "update" or changed <= {"initiative", "flags", "defeated", "system"}
            return allowed and _owns_actor_of(user, place, target)
        case "Token", _:
            needs = action == "update" or granted(f"TOKEN_{action.upper()}")
            return needs and _owns_actor_of(user, place, target)
        case "Actor" | "Item" | "ActiveEffect", _ if place.token:
            return _owns_actor_of(user, place, place.above["Token"])
        case "Item" | "ActiveEffect", _ if place.above:
            return _owns(user, next(iter(place.above.values())))
        case "Actor" | "Item", "create":
            return granted(f"{name.upper()}_CREATE")
        case "Actor" | "Item", "update":
            return _owns(user, target) and "ownership" not in changed
    return False


def check_write(user, permissions, place, write):
    if user["role"] >= ASSISTANT:
        return
    for entry in write["entries"]:
        if not _player_may(user, lambda key: user["role"] >= permissions[key], place, write, entry):
            action = f"{write['action']} {write['name']} [{entry['_id']}]"
            raise RefusedError(f"User {user['name']} lacks permission to {action}")
