/** Draws a scene as SVG, with no lighting or vision: players see all but hidden tokens and secret doors. */
import { svg } from "./dom.js";

const DISPOSITIONS = { "-2": "secret", "-1": "hostile", 0: "neutral", 1: "friendly" };
const MOST_HEXES = 4000;

/** A token with no picture of its own shows its initial. */
export const hasArt = (src) => Boolean(src) && !src.startsWith("icons/svg/");

function gridPath({ grid, dimensions: { sceneX, sceneY, sceneWidth, sceneHeight, rows, columns } }) {
  const count = (length) => [...Array(length).keys()];
  if (grid.isSquare) {
    const steps = (length) => count(Math.floor(length / grid.size) + 1).map((n) => n * grid.size);
    return [
      ...steps(sceneWidth).map((x) => `M${sceneX + x},${sceneY}v${sceneHeight}`),
      ...steps(sceneHeight).map((y) => `M${sceneX},${sceneY + y}h${sceneWidth}`),
    ].join("");
  }
  if (grid.isGridless || rows * columns > MOST_HEXES) return "";
  const radius = grid.size / Math.sqrt(3);
  const angles = count(4).map((n) => ((n + (grid.columns ? 0 : 0.5)) * Math.PI) / 3);
  const half = ({ x, y }) =>
    `M${angles.map((a) => [x + radius * Math.cos(a), y + radius * Math.sin(a)]).join("L")}`;
  return count(rows)
    .flatMap((i) => count(columns).map((j) => half(grid.getCenterPoint({ i, j }))))
    .join("");
}

export function drawGround(scene) {
  const known = (wall) => wall.isDoor && (wall.door === 1 || game.user.isGM);
  const line = ({ c }) => `M${c[0]},${c[1]}L${c[2]},${c[3]}`;
  const door = (wall) =>
    svg("path", { class: `door ${wall.isOpen ? "open" : ""}`, d: line(wall), "data-wall-id": wall.id });
  const region = ({ polygons, color }) =>
    svg("path", { class: "region", fill: color, d: polygons.map(({ points }) => `M${points}Z`).join("") });
  return [
    svg("rect", { class: "floor", ...scene.dimensions.sceneRect }),
    ...scene.regions.map(region),
    svg("path", { class: "grid", d: gridPath(scene) }),
    svg("path", {
      class: "wall",
      d: scene.walls
        .filter((wall) => !known(wall))
        .map(line)
        .join(""),
    }),
    ...scene.walls.filter(known).map(door),
  ];
}

function drawBar(token, name, y) {
  const {
    document: { displayBars },
    w,
    isOwner,
  } = token;
  const bar = token.document.getBarAttribute(name);
  if (bar?.type !== "bar" || !displayBars || !(isOwner || [30, 50].includes(displayBars))) return null;
  const box = { y, height: canvas.grid.size * 0.09 };
  return svg(
    "g",
    { class: `bar ${name}`, "data-value": bar.value, "data-max": bar.max },
    svg("rect", { ...box, width: w }),
    svg("rect", { ...box, class: "level", width: (w * bar.value) / bar.max }),
  );
}

export function drawToken(token) {
  const {
    x,
    y,
    w,
    h,
    name,
    document: { disposition, hidden, texture },
  } = token;
  const { size } = canvas.grid;
  const states = { hidden, controlled: token.controlled, targeted: token.isTargeted };
  const classes = [
    "token",
    DISPOSITIONS[disposition],
    ...Object.keys(states).filter((state) => states[state]),
  ];
  const text = (kind, top, scale, words) =>
    svg("text", { class: kind, x: w / 2, y: top, "font-size": scale }, words);
  const disc = [
    svg("ellipse", { cx: w / 2, cy: h / 2, rx: w * 0.4, ry: h * 0.4 }),
    text("initial", h * 0.65, h * 0.42, name.charAt(0)),
  ];
  return svg(
    "g",
    { class: classes.join(" "), "data-token-id": token.id, transform: `translate(${x},${y})` },
    svg("rect", { class: "frame", width: w, height: h }),
    hasArt(texture.src) ? svg("image", { href: texture.src, width: w, height: h }) : disc,
    text("name", h + size * 0.25, size * 0.26, name),
    text("statuses", -size * 0.06, size * 0.18, [...(token.actor?.statuses ?? [])].join(", ")),
    drawBar(token, "bar2", 0),
    drawBar(token, "bar1", h - size * 0.09),
    token.node,
  );
}
