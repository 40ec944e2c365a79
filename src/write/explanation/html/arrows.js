// Draws the links of an argument.

/** @type {(a: Point, b: Point) => number} */
function distance(a, b) {
  return Math.hypot(b.x - a.x, b.y - a.y);
}

/**
 * Joins candidates that a link treats as one, so that an arrow to one is seen to reach them all.
 * @type {(svg: SVGElement, layout: Layout, candidates: number[]) => void}
 */
function drawBand(svg, layout, candidates) {
  const points = candidates.map((it) => layout.centre(it));
  const joins = points.slice(1).map((point, before) => {
    const nearest = points.slice(0, before + 1).reduce((a, b) => (distance(b, point) < distance(a, point) ? b : a));
    return `M${nearest.x} ${nearest.y}L${point.x} ${point.y}`;
  });
  draw(svg, "path", { class: "band", d: joins.join(""), "stroke-width": layout.radius * 1.1 });
}

/**
 * An arrow between the nearest candidates of two facts. It bends, so that those along one row or
 * column do not lie on each other.
 * @type {(svg: SVGElement, layout: Layout, link: [Fact, Fact], kind: string) => void}
 */
function drawArrow(svg, layout, [[from], [to, holds]], kind) {
  const { radius } = layout;
  const pairs = from.flatMap((one) => to.map((other) => [layout.centre(one), layout.centre(other)]));
  const [a, b] = pairs.reduce((best, pair) => (distance(...pair) < distance(...best) ? pair : best));
  const length = distance(a, b);
  if (length === 0) return;
  const bend = (length < 3.5 * radius ? 3 * radius : Math.min(10 + length / 10, 36)) / length;
  const middle = { x: (a.x + b.x) / 2 + (b.y - a.y) * bend, y: (a.y + b.y) / 2 - (b.x - a.x) * bend };
  /** @type {(end: Point, by: number) => Point} */
  const towards = (end, by) => {
    const scale = by / distance(end, middle);
    return { x: end.x + (middle.x - end.x) * scale, y: end.y + (middle.y - end.y) * scale };
  };
  const head = radius * 0.8;
  const [start, tip, base] = [towards(a, radius), towards(b, radius), towards(b, radius + head)];
  const wing = { x: (tip.y - base.y) * 0.45, y: (base.x - tip.x) * 0.45 };
  const arrow = draw(svg, "g", { class: `arrow ${holds ? "strong" : "weak"} ${kind}` });
  draw(arrow, "path", { d: `M${start.x} ${start.y}Q${middle.x} ${middle.y} ${base.x} ${base.y}` });
  draw(arrow, "polygon", { points: [tip.x, tip.y, base.x + wing.x, base.y + wing.y, base.x - wing.x, base.y - wing.y] });
}

/**
 * Draws the links of `lines`. If one is `chosen`, the links of the others fade.
 * @type {(svg: SVGElement, layout: Layout, lines: Line[], chosen?: Line) => void}
 */
function drawLinks(svg, layout, lines, chosen) {
  const ends = lines.flatMap((line) => line.links.flat()).map(([candidates]) => candidates);
  const sets = new Map(ends.filter((it) => it.length > 1).map((it) => [it.join(), it]));
  sets.forEach((candidates) => drawBand(svg, layout, candidates));
  for (const line of lines) {
    for (const link of line.links) drawArrow(svg, layout, link, chosen && line !== chosen ? "faded" : "");
  }
}
