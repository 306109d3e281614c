"""Dresses a tab of the stand-in in our own portraits, map and icons, and labels each picture of it."""

from pathlib import PurePosixPath
from urllib.parse import quote

from tests.pictures.art import PORTRAITS, clearing

LABEL = "Wildbond's test stand-in, not Foundry itself"
RING = "M2 8a6 6 0 1 0 12 0A6 6 0 1 0 2 8"
EYE = "M1 8q7-9 14 0q-7 9-14 0"

#: Strokes in a box of 16, for Font Awesome's names. Those that start with `#` are filled.
ICONS = {
    "arrow-left": "M14 8H2l5-5M2 8l5 5",
    "arrow-right": "M2 8h12L9 3m5 5l-5 5",
    "backward-step": "#M3 3v10M13 3v10L6 8z",
    "forward-step": "#M13 3v10M3 3v10l7-5z",
    "ban": f"{RING}M4 4l8 8",
    "bullseye crosshairs": f"{RING}M8 1v4m0 6v4M1 8h4m6 0h4",
    "chevron-down": "M3 6l5 5l5-5",
    "circle-check": f"{RING}M5.5 8l2 2l3-4",
    "copy": "M6 6h8v8H6zM2 10V2h8",
    "file-export": "M10 12v2H2V2h8v2M6 8h8l-2-2m2 2l-2 2",
    "dice-d20": "M8 1l6 3.5v7L8 15l-6-3.5v-7zM8 5l3 5.5H5z",
    "ellipsis": "#M2 8h1m4.5 0h1M13 8h1",
    "expand": "M2 6V2h4m4 0h4v4m0 4v4h-4m-4 0H2v-4",
    "eye-slash user-secret": f"{EYE}M2 14L14 2",
    "fire": "#M7 2q0 3-3 6a4.3 4.3 0 1 0 8-1l-2 2q1-4-3-7",
    "gear gears sliders": "M2 4h12M2 8h12M2 12h12M5 2.5v3m6 1v3m-4 1v3",
    "heart": "#M8 13L3 8a2.8 2.8 0 0 1 5-3a2.8 2.8 0 0 1 5 3z",
    "hourglass-half": "M3 2h10M3 14h10M4.5 2q0 4 3.5 6q3.5 2 3.5 6M11.5 2q0 4-3.5 6q-3.5 2-3.5 6",
    "leaf": "#M13 3Q3 2 4 11q9 2 9-8M2 14l3-4",
    "paw": "#M8 8.5q5 5 2 5H6q-3 0 2-5M2 6.5h1v1.5H2zM5.3 2.5h1v2h-1zM9.7 2.5h1v2h-1zM13 6.5h1v1.5h-1z",
    "pen-to-square": "M2 14l1-4l8-8l3 3l-8 8zM9.5 3.5l3 3",
    "rotate-left": "M2 2v4h4M2.5 6A5.8 5.8 0 1 1 3 11.5",
    "route": "M2 13h8.5a2.5 2.5 0 0 0 0-5h-5a2.5 2.5 0 0 1 0-5H14l-2-2m2 2l-2 2",
    "skull": "M5 14v-3a5.5 5.5 0 1 1 6 0v3zM5.5 7h.5m4 0h.5",
    "star": "#M8 2l1.6 4.4L14 8L9.6 9.6L8 14L6.4 9.6L2 8l4.4-1.6z",
    "swords": "M2 2l12 12M14 2L2 14M9 13l4-4M3 9l4 4",
    "trash xmark": "M4 4l8 8m0-8l-8 8",
    "triangle-exclamation": "M8 2l7 12H1zM8 6.5v3m0 2.3v.1",
    "user": "#M6 4.5a2 2 0 1 0 4 0a2 2 0 1 0-4 0M3 14q5-8 10 0z",
}

STYLE = """
#board { background: %s center / contain no-repeat; }
#board .floor { fill: transparent; }
#board .wall { stroke: #4a3320; stroke-width: 8; }
#label, #notifications { display: none; }
body.bare > :is(#board, #sidebar, #scene-controls) { visibility: hidden; }
img.token-image { width: 36px; height: 36px; }
#picture-label {
  position: fixed; z-index: 99999; padding: 1px 8px; border-radius: 0 5px 0 0; translate: 0 -100%%;
  background: #000; color: #ddd; font-size: 11px;
}
"""
SHOW_LABEL = """({ x, y, height, words }) => {
    document.getElementById("picture-label")?.remove();
    const label = Object.assign(document.createElement("div"), { id: "picture-label", textContent: words });
    Object.assign(document.body.appendChild(label).style, { left: `${x}px`, top: `${y + height}px` });
}"""


def _url(svg):
    return f'url("data:image/svg+xml,{quote(svg)}")'


def _icon(names, path):
    fill = "black" if path.startswith("#") else "none"
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16"><path d="{path.lstrip("#")}" '
        f'fill="{fill}" stroke="black" stroke-width="1.7" '
        'stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    selector = ", ".join(f".fa-{name}::before" for name in names.split())
    box = 'content: ""; display: inline-block; width: 1em; height: 1em; vertical-align: -0.15em'
    return f"{selector} {{ {box}; background: currentColor; mask: {_url(svg)}; }}"


def serve_portraits(context):
    """In place of dnd5e's token art, which is not ours to show."""

    def answer(route):
        route.fulfill(body=PORTRAITS[PurePosixPath(route.request.url).stem], content_type="image/svg+xml")

    context.route("**/systems/dnd5e/tokens/**", answer)


def dress(client, columns, rows):
    icons = "\n".join(_icon(names, path) for names, path in ICONS.items())
    client.page.add_style_tag(content=STYLE % _url(clearing(columns, rows)) + icons)


def shoot(client, path, clip=None):
    """`clip` is a window's locator, or a box. Without one, the whole tab."""
    page = client.page
    if hasattr(clip, "bounding_box"):
        box = clip.bounding_box()
        page.evaluate("document.body.classList.add('bare')")
        clip = {
            "x": box["x"] - 8,
            "y": box["y"] - 8,
            "width": box["width"] + 16,
            "height": box["height"] + 30,
        }
    clip = clip or {"x": 0, "y": 0, **page.viewport_size}
    page.evaluate(SHOW_LABEL, clip | {"words": LABEL})
    # A meter that is still sliding would show another number than the one beside it.
    page.evaluate("document.getAnimations().forEach((it) => it instanceof CSSTransition && it.finish())")
    page.screenshot(path=path, clip=clip)
    page.evaluate("document.getElementById('picture-label').remove(), document.body.classList.remove('bare')")
