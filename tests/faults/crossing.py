"""One short fight in which all three kinds of creature act, for a fault at each boundary in turn."""

from tests.faults.harness import record

SETTING = {
    "grid": {"columns": 14, "rows": 10},
    "creatures": {
        "Mira": {"at": [2, 2], "slots": 2},
        "Goblin": {"at": [12, 2], "side": "hostile"},
        "Fang": {"at": [5, 2], "hp": 20, "max_hp": 30, "wild": {"caregiver": "Mira", "ferocity": 4}},
        "Wisp": {"at": [1, 1], "summon": {"caster": "Mira", "effects": [{"kind": "retaliate"}]}},
        "Rook": {
            "at": [9, 6],
            "commanded": {"handler": "Mira", "abilities": [{"name": "Peck", "kind": "attack"}]},
        },
    },
    "rolls": {"ferocity": [3, 4], "duration": [5], "calm": [2], "attack": [15, 15], "concentration": [3]},
}
STEPS = [
    {"do": "start"},
    {"do": "summon", "who": "Wisp"},
    {"do": "bring-in", "who": "Rook"},
    {"do": "next", "times": 2},
    {"do": "command", "who": "Rook", "move_to": [11, 3], "ability": "Peck", "target": "Goblin"},
    {"do": "undo"},
    {"do": "end"},
]


def recording():
    return record(0, SETTING, STEPS)
