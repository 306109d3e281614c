"""Portraits and a map of our own for the manual's pictures, as SVG."""

import random

INK, BONE, AMBER = "#1d1a22", "#f4ecd8", "#ffc447"


def _dot(x, y, radius):
    return f"M{x - radius} {y}a{radius} {radius} 0 1 0 {2 * radius} 0a{radius} {radius} 0 1 0 {-2 * radius} 0"


def _face(sky, *shapes):
    """Each shape is a colour and the path of its right half, which is mirrored."""
    paths = "".join(
        f'<g fill="{fill}" stroke="{fill}" stroke-width=".6"><path d="{d}Z"/>'
        f'<path d="{d}Z" transform="scale(-1 1)"/></g>'
        for fill, d in shapes
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="-50 -50 100 100" width="200" height="200">'
        f'<clipPath id="c"><circle r="48"/></clipPath><circle r="48" fill="{sky}"/>'
        f'<g clip-path="url(#c)">{paths}</g>'
        '<circle r="48" fill="none" stroke="#c9a75c" stroke-width="4"/></svg>'
    )


def _eyes(x, y, colour=AMBER):
    return (colour, f"M{x - 6} {y + 2}Q{x} {y - 5} {x + 7} {y - 3}Q{x + 4} {y + 5} {x - 6} {y + 2}"), (
        INK,
        _dot(x, y, 1.8),
    )


def _person(sky, skin, hair, cloak, *more):
    return _face(
        sky,
        (cloak, "M0 22Q34 22 40 52H0"),
        (hair, "M0-36Q26-36 25-4L28 26H0"),
        (skin, "M0-24Q18-24 17 0Q15 20 0 23"),
        (hair, "M0-31Q22-30 20-4Q12-20 0-17"),
        (INK, _dot(7.5, -2, 1.9)),
        ("#9c4a42", "M0 12H5Q3 15 0 15"),
        *more,
    )


def _cat(sky, fur, muzzle, eyes, *behind):
    return _face(
        sky,
        *behind,
        (fur, "M0-24L12-26Q28-42 30-22L26-12Q34 14 12 29H0"),
        (muzzle, "M0 8Q16 8 14 20Q10 30 0 29"),
        *_eyes(13, -4, eyes),
        (INK, "M0 9H6L0 16M0 15H.6V21L7 23L0 22.5"),
    )


WOLF = _face(
    "#35506b",
    ("#565b66", "M0 10H30L38 52H0"),
    ("#8b909b", "M0-22L12-24L28-42L31-12L38 6L28 8L31 18L12 30H0"),
    ("#3d414b", "M17-23L26-34L27-17"),
    (BONE, "M0-2L6 4L27 6L13 22L9 34H0"),
    *_eyes(14, -5),
    (INK, "M0 17H6.5L4 24H0M0 29H7L0 31"),
)
BEAR = _face(
    "#3f5a3a",
    ("#54361f", "M0 10H34L44 52H0"),
    ("#74492a", _dot(25, -25, 11)),
    ("#3f2817", _dot(25, -25, 5.5)),
    ("#80532f", "M0-30Q30-30 34 4Q32 30 0 34"),
    ("#d2a973", "M0 0Q15 2 16 18Q14 31 0 31"),
    (INK, _dot(14, -6, 3)),
    (INK, "M0 8H8Q7 16 0 17M0 16H.7V23L8 24L0 25"),
)
BOAR = _face(
    "#6b5a2e",
    ("#5a4840", "M0-34L10-26L36-36L30-12Q36 20 14 34H0"),
    ("#2f2522", "M0-42L7-26L0-8"),
    ("#c99486", "M0 8Q14 8 14 19Q13 28 0 28"),
    (BONE, "M15 28Q31 22 27 2Q23 18 14 20"),
    (INK, _dot(5.5, 18, 2.6)),
    *_eyes(15, -6, "#f0704a"),
)
DRAKE = _face(
    "#3a2430",
    (BONE, "M12-22Q30-26 30-46Q40-20 24-10"),
    ("#8f2a20", "M20-10L42-4L28 4L36 16L16 16"),
    ("#c8432b", "M0-30L14-26L27-8L18 12L12 36H0"),
    ("#ee8b3c", "M0-34L5-22L0-6M0 22L10 24L8 36H0"),
    *_eyes(14, -6),
    (INK, _dot(5, 27, 1.6)),
)
HAWK = _face(
    "#6f9cc0",
    ("#6a4426", "M0-34Q28-32 29 0L40 52H0"),
    (BONE, "M0 0L20 4L24 30L14 26L10 42L0 36"),
    *_eyes(14, -7),
    ("#3b2514", "M3-8L25-17L24-11"),
    (AMBER, "M0-5Q9-2 8 6L0 12"),
    (INK, "M0 6L6 8L0 24"),
)
OWL = _face(
    "#252a52",
    ("#8a7a68", "M0-26L16-28L32-40L31-14Q40 20 30 52H0"),
    (BONE, _dot(14, -3, 15)),
    (AMBER, _dot(14, -3, 8)),
    (INK, _dot(14, -3, 4.5)),
    ("#d98a2b", "M0 4L5 8L0 21"),
)
LIZARD = _face(
    "#a9763c",
    ("#3f7447", "M0 10H24L34 52H0"),
    ("#62a058", "M0-24Q30-24 33 4Q26 26 0 28"),
    ("#62a058", _dot(22, -17, 11)),
    (AMBER, _dot(23, -17, 6.5)),
    (INK, "M22-23H24V-11H22M0 16Q18 15 28 5Q20 18 0 18"),
    (INK, _dot(5, 4, 1.3)),
)
HARE = _face(
    "#6f8f5a",
    (BONE, "M6-10Q8-50 25-44Q30-24 18-6"),
    ("#e3a6a0", "M12-14Q13-40 22-39Q24-26 16-12"),
    (BONE, "M0-16Q24-14 26 16Q22 36 0 37"),
    (AMBER, "M0-40L4-10H0"),
    (INK, _dot(12, 8, 3)),
    ("#c9776f", "M0 18H4L0 23"),
)
WISP = _face(
    "#15303a",
    ("#1f6068", _dot(0, 6, 36)),
    ("#4fd0c0", "M0-40Q4-20 16-10Q34 14 14 30Q6 34 0 34"),
    ("#e2fff4", "M0-14Q4-4 12 4Q20 24 0 28"),
    ("#15303a", _dot(6, 12, 2.4)),
)
GOBLIN = _face(
    "#6e2723",
    ("#40342a", "M0 20Q28 20 34 52H0"),
    ("#6f9440", "M18-12L46-22Q40 2 20 8"),
    ("#86ad4e", "M0-28Q24-28 24-2Q20 24 0 28"),
    *_eyes(11, -5),
    (INK, "M0 13L15 9Q11 21 0 21"),
    (BONE, "M5 12L11 10.5L8 17"),
)

#: By the name of the file that it stands in for.
PORTRAITS = {
    "Wolf": WOLF,
    "BrownBear": BEAR,
    "Boar": BOAR,
    "Panther": _cat("#5b4a86", "#26232e", "#4a4556", "#b6e36a"),
    "Lion": _cat("#2f4858", "#d9b070", BONE, "#9fe8ff", ("#8a5526", _dot(0, 2, 43))),
    "RedDragonWyrmling": DRAKE,
    "Hawk": HAWK,
    "Owl": OWL,
    "GiantLizard": LIZARD,
    "Almiraj": HARE,
    "WilloWisp": WISP,
    "Dryad": _person("#27463c", "#b9cf8f", "#4d8a44", "#6b4a2b", ("#f2b5cf", _dot(16, -24, 6))),
    "Goblin": GOBLIN,
    "Mira": _person("#2f6690", "#e9bd98", "#a4462a", "#3d6b45"),
    "Odo": _person("#4b3a78", "#c8906a", "#d9d6d0", "#2c4a8c", ("#d9d6d0", "M0 17L15 8Q14 32 0 42")),
    "Sable": _person("#8a6a2c", "#8a5a3c", "#201a1c", "#7a2634"),
}


def _tree(x, y, size, dice):
    crown = [(x + dice.uniform(-1, 1) * size / 2, y + dice.uniform(-1, 1) * size / 2) for _ in range(6)]
    layers = (("#3f5a35", 12, 0.62), ("#2d4f33", 0, 0.6), ("#3b6540", -8, 0.42), ("#4c7a49", -14, 0.2))
    return "".join(
        f'<circle cx="{cx + shift:.0f}" cy="{cy + shift:.0f}" r="{size * share:.0f}" fill="{fill}"/>'
        for fill, shift, share in layers
        for cx, cy in crown
    )


def clearing(columns, rows):
    """A road through a wood, at 100 pixels to a space."""
    dice, width, height = random.Random(3), columns * 100, rows * 100

    def anywhere():
        return dice.randrange(width), dice.randrange(height)

    patches = (
        f'<ellipse cx="{x}" cy="{y}" rx="{dice.randrange(70, 170)}" ry="{dice.randrange(40, 90)}"/>'
        for x, y in (anywhere() for _ in range(16))
    )
    tufts = "".join(f"M{x} {y}l-6-12m12 12v-16m6 16l6-12" for x, y in (anywhere() for _ in range(70)))
    bends = ((-0.05, 0.62), (0.3, 0.7), (0.5, 0.55), (1.05, 0.3))
    road = "M{} C{} {} {}".format(*(f"{x * width:.0f} {y * height:.0f}" for x, y in bends))
    edge = [(x, y) for x in range(0, width + 1, 170) for y in (-10, height + 10)]
    trees = (_tree(x, y + dice.randrange(-30, 30), dice.randrange(70, 110), dice) for x, y in edge)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">'
        f'<rect width="{width}" height="{height}" fill="#5d7c45"/><g fill="#66864b">{"".join(patches)}</g>'
        f'<path d="{tufts}" stroke="#4a6a39" stroke-width="3" stroke-linecap="round"/>'
        f'<g fill="none"><path d="{road}" stroke="#7d7f4e" stroke-width="170"/>'
        f'<path d="{road}" stroke="#a08c62" stroke-width="136"/></g>{"".join(trees)}</svg>'
    )
