// Each chart is a description for Plotly. A point's `customdata` says what a click on it means.

const INK = "#1c2733", SOFT = "#5b6876", LINE = "#e6eaef", BLUE = "#1f5fa8", ORANGE = "#c2600a";
// Okabe and Ito's colours, which colour-blind readers can tell apart.
const GROUP_COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"];
const MOST_IN_GROUP = 7;

const whole = (number) => Math.round(number).toLocaleString("en");
const digits = (number, count) => Math.abs(number) >= 10 ** (count - 1) ? whole(number) : String(Number(number.toPrecision(count)));
const percent = (share) => `${digits(100 * share, share > 0.994 && share < 1 ? 4 : 2)}%`;

// Plotly reads a few HTML tags in its labels.
function asLabel(text, most = 60) {
  const letters = [...text];
  const short = letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
  return short.replace(/[&<>]/g, (letter) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;" })[letter]);
}

function layout(height, xaxis, yaxis, more = {}) {
  const axis = { gridcolor: LINE, zeroline: false, fixedrange: true, automargin: true };
  return {
    height, xaxis: { ...axis, ...xaxis }, yaxis: { ...axis, ...yaxis }, margin: { l: 4, r: 4, t: 8, b: 4 },
    font: { family: getComputedStyle(document.body).fontFamily, size: 12, color: SOFT },
    hovermode: "closest", hoverlabel: { bgcolor: "#fff", bordercolor: LINE, font: { color: INK }, align: "left" },
    showlegend: false, dragmode: false, ...more,
  };
}

// Values such as 1, 2, 5 and 10 within a range, and fewer of them where it is wide.
function roundTicks(values) {
  const low = Math.min(...values), high = Math.max(...values);
  const steps = high / low > 300 ? [1] : high / low > 6 ? [1, 2, 5] : [1, 1.5, 2, 3, 4, 5, 7];
  const all = Array.from({ length: 22 }, (_, power) => steps.map((step) => step * 10 ** (power - 11))).flat();
  const within = all.filter((tick) => tick >= low && tick <= high);
  return within.length > 1 ? within : [low, high];
}

const logAxis = (title, values, format) =>
  ({ type: "log", title: { text: title, standoff: 6 }, tickvals: roundTicks(values), ticktext: roundTicks(values).map(format) });

const ruleHover = (rule) =>
  `<b>${asLabel(rule.text, 70)}</b><br>${whole(rule.count)} baskets, confidence ${percent(rule.confidence)}, lift ${digits(rule.lift, 3)}`;

function scatterChart(rules, all, width) {
  if (!rules.length) return null;
  // Thousands of dots are slow to draw, and most would be hidden under one of higher lift.
  const spots = new Map(), spotOf = (rule) => `${Math.round(20 * Math.log(rule.support))} ${Math.round(60 * rule.confidence)}`;
  for (const rule of rules.toSorted((a, b) => a.lift - b.lift)) spots.set(rules.length > 1000 ? spotOf(rule) : rule.place, rule);
  const drawn = [...spots.values()].sort((a, b) => a.lift - b.lift);
  const lifts = all.map((rule) => rule.lift), ticks = roundTicks(lifts);
  const marker = {
    size: drawn.length > 300 ? 7 : 10, opacity: 0.85, color: drawn.map((rule) => Math.log(rule.lift)),
    cmin: Math.log(Math.min(...lifts)), cmax: Math.log(Math.max(...lifts)) + 1e-9,
    colorscale: [[0, "#b5d3ea"], [0.45, "#3f88c5"], [1, "#0a2350"]],
    colorbar: { title: { text: "Lift" }, thickness: 10, outlinewidth: 0, tickvals: ticks.map(Math.log), ticktext: ticks.map((tick) => digits(tick, 2)) },
  };
  const dots = {
    mode: "markers", x: drawn.map((rule) => rule.support), y: drawn.map((rule) => rule.confidence), marker,
    text: drawn.map(ruleHover), hoverinfo: "text", customdata: drawn.map((rule) => ({ rule: rule.place })),
  };
  const support = logAxis("Support", rules.map((rule) => rule.support), percent);
  return [[dots], layout(width < 450 ? 340 : 520, support, { title: { text: "Confidence", standoff: 6 }, tickformat: "~%" })];
}

function validationChart(rules) {
  const tested = rules.filter((rule) => rule.holdout_lift > 0).sort((a, b) => b.count - a.count).slice(0, 1000);
  if (!tested.length) return null;
  const lifts = tested.flatMap((rule) => [rule.lift, rule.holdout_lift]), ends = [Math.min(...lifts), Math.max(...lifts)];
  const dots = (holds, name, color, symbol) => {
    const chosen = tested.filter((rule) => rule.holds === holds);
    return {
      name, mode: "markers", x: chosen.map((rule) => rule.lift), y: chosen.map((rule) => rule.holdout_lift),
      marker: { color, symbol, size: 8, opacity: 0.75 }, text: chosen.map(ruleHover), hoverinfo: "text",
      customdata: chosen.map((rule) => ({ rule: rule.place })),
    };
  };
  const line = { mode: "lines", x: ends, y: ends, line: { color: SOFT, width: 1, dash: "dot" }, hoverinfo: "skip", showlegend: false };
  const axis = (title) => logAxis(title, lifts, (tick) => digits(tick, 2));
  return [
    [line, dots(false, "Not confirmed", ORANGE, "x"), dots(true, "Holds", BLUE, "circle")],
    layout(360, axis("Lift when mined"), axis("Lift in held-out baskets"), { showlegend: true, legend: { x: 0.02, y: 1 } }),
  ];
}

// The links between items, strongest first. A rule that adds nothing to a simpler one would tie in bystanders.
function linksOf(rules) {
  const attracting = rules.filter((rule) => rule.lift > 1);
  const links = new Map();
  for (const rule of attracting.some((rule) => rule.isEssential) ? attracting.filter((rule) => rule.isEssential) : attracting) {
    const weight = Math.log(rule.lift) * (1 - 1 / Math.sqrt(rule.count + 1)) / (rule.items.length - 1) ** 2;
    for (const a of rule.left) for (const b of rule.right) {
      const key = a < b ? `${a} ${b}` : `${b} ${a}`;
      if (!(links.get(key)?.weight >= weight)) links.set(key, { a, b, weight });
    }
  }
  return [...links.values()].sort((x, y) => y.weight - x.weight);
}

// Single linkage: the strongest links join groups first, up to a size that fits a shelf.
function groupsOf(links) {
  const groupOf = new Map();
  for (const { a, b, weight } of links) {
    const [x, y] = [a, b].map((item) => groupOf.get(item) ?? { items: [item], weight: 0 });
    const bothHaveStrongerLinks = Math.min(x.weight, y.weight) > 1.5 * weight;
    if (x === y || x.items.length + y.items.length > MOST_IN_GROUP || bothHaveStrongerLinks) continue;
    const joined = { items: [...x.items, ...y.items], weight: Math.max(x.weight, y.weight, weight) };
    for (const item of joined.items) groupOf.set(item, joined);
  }
  return [...new Set(groupOf.values())].sort((x, y) => y.weight - x.weight);
}

function networkChart(rules, names, width) {
  const links = linksOf(rules);
  const most = Math.max(Math.floor(width / 280), 1), groups = groupsOf(links).slice(0, most === 1 ? 5 : 3 * most);
  if (!groups.length) return null;
  const rows = Math.ceil(groups.length / most), columns = Math.ceil(groups.length / rows);
  const cell = { width: Math.min(width / columns, 380), height: groups.some((group) => group.items.length > 4) ? 225 : 165 };
  const nodes = new Map(), shapes = [];
  groups.forEach(({ items }, number) => {
    const row = Math.floor(number / columns), inRow = Math.min(columns, groups.length - row * columns);
    const x = width / 2 + (number % columns - (inRow - 1) / 2) * cell.width, y = -(row + 0.5) * cell.height;
    const colour = GROUP_COLOURS[number % GROUP_COLOURS.length], across = cell.width / 2 - 6, up = cell.height / 2 - 6;
    shapes.push({ type: "circle", x0: x - across, x1: x + across, y0: y - up, y1: y + up, fillcolor: colour, opacity: 0.1, line: { width: 0 }, layer: "below" });
    items.forEach((item, place) => {
      const angle = 2 * Math.PI * place / items.length + (items.length === 2 ? Math.PI : Math.PI / 2);
      const reach = items.length === 2 ? 0.42 : 0.58;
      nodes.set(item, { item, number, colour, x: x + reach * across * Math.cos(angle), y: y + reach * up * Math.sin(angle), isLow: Math.sin(angle) < 0.01 });
    });
  });
  const drawn = links.filter(({ a, b }) => nodes.has(a) && nodes.has(b));
  const isInside = ({ a, b }) => nodes.get(a).number === nodes.get(b).number;
  const lines = (chosen, line) => ({
    mode: "lines", line, hoverinfo: "skip",
    ...Object.fromEntries(["x", "y"].map((axis) => [axis, chosen.flatMap(({ a, b }) => [nodes.get(a)[axis], nodes.get(b)[axis], null])])),
  });
  const thickness = (link) => Math.ceil(3 * link.weight / links[0].weight);
  const inside = [1, 2, 3].map((step) => lines(drawn.filter((link) => isInside(link) && thickness(link) === step), { color: "#8794a3", width: 1.4 * step - 0.4 }));
  const between = lines(drawn.filter((link) => !isInside(link)).slice(0, groups.length), { color: "#c9d1da", width: 1, dash: "dot" });
  const all = [...nodes.values()];
  const dots = {
    mode: "markers+text", x: all.map((node) => node.x), y: all.map((node) => node.y), cliponaxis: false,
    marker: { size: 16, color: all.map((node) => node.colour), line: { color: "#fff", width: 2 } },
    text: all.map((node) => asLabel(names[node.item], 19)), textposition: all.map((node) => node.isLow ? "bottom center" : "top center"),
    textfont: { color: INK, size: 12.5 }, hovertext: all.map((node) => asLabel(names[node.item], 80)), hoverinfo: "text",
    customdata: all.map((node) => ({ item: node.item })),
  };
  const height = rows * cell.height;
  return [[between, ...inside, dots], layout(height + 12, { visible: false, range: [0, width] }, { visible: false, range: [-height, 0] }, { shapes })];
}

function matrixChart(data, isWanted, width) {
  const columns = data.top.slice(0, width < 450 ? 14 : 30);
  const rows = data.top.some(([item]) => !isWanted(item)) ? data.top.filter(([item]) => isWanted(item)) : columns;
  if (!rows.length) return null;
  const together = new Map(data.pairs.flatMap(([a, b, ...counts]) => [[`${a} ${b}`, counts], [`${b} ${a}`, counts]]));
  const cells = (describe) => rows.map(([a]) => columns.map(([b]) => a === b ? null : describe(a, b, ...together.get(`${a} ${b}`))));
  const heat = {
    type: "heatmap", xgap: 1, ygap: 1, zmin: -2, zmax: 2, hoverongaps: false, hoverinfo: "text",
    // One basket more on both sides keeps a rare pair that never met from looking like an exclusion.
    z: cells((a, b, count, expected) => Math.log2((count + 1) / (expected + 1))),
    text: cells((a, b, count, expected) =>
      `<b>${asLabel(data.items[a], 35)} and ${asLabel(data.items[b], 35)}</b><br>${whole(count)} baskets, ${digits(expected, 2)} by chance${expected ? `: lift ${digits(count / expected, 2)}` : ""}`),
    customdata: cells((item) => ({ item })),
    colorscale: [[0, "#a84b00"], [0.25, "#f2a65a"], [0.5, "#f5f6f7"], [0.75, "#74add6"], [1, "#123f7a"]],
    colorbar: { thickness: 10, outlinewidth: 0, lenmode: "pixels", len: 150, y: 1, yanchor: "top", tickvals: [-2, -1, 0, 1, 2], ticktext: ["¼", "½", "1", "2", "4"] },
  };
  const axis = (items) => ({ showgrid: false, tickfont: { size: 10.5 }, tickvals: items.map((_, place) => place), ticktext: items.map(([item]) => asLabel(data.items[item], width < 450 ? 13 : 18)) });
  const height = Math.max(rows.length * Math.min(Math.max(410 / columns.length, 13.5), width < 450 ? 17 : 40) + 110, 190);
  return [[heat], layout(height, { ...axis(columns), tickangle: -55 }, { ...axis(rows), autorange: "reversed" })];
}

function frequencyChart(data, isWanted) {
  const baskets = data.segments[0].baskets, top = data.top.slice(0, 20), least = data.minCount / baskets;
  const bars = {
    type: "bar", orientation: "h", x: top.map(([, count]) => count / baskets), y: top.map((_, place) => place),
    marker: { color: top.map(([item]) => isWanted(item) ? BLUE : "#c9d1da") }, customdata: top.map(([item]) => ({ item })),
    hovertext: top.map(([item, count]) => `${asLabel(data.items[item])}: ${whole(count)} baskets`), hoverinfo: "text",
  };
  const labels = { autorange: "reversed", ticklabelstandoff: 6, tickvals: bars.y, ticktext: top.map(([item]) => asLabel(data.items[item], 22)) };
  const shapes = [{ type: "line", x0: least, x1: least, yref: "paper", y0: 0, y1: 1, line: { color: ORANGE, width: 2, dash: "dot" } }];
  return [[bars], layout(400, { tickformat: "~%" }, labels, { shapes })];
}

function sizeChart(data) {
  // The largest hundredth of the baskets share one bar.
  const sizes = Object.entries(data.sizes).map(([size, count]) => [Number(size), count]), counts = new Map();
  let seen = 0;
  const [last] = sizes.find(([, count]) => (seen += count) >= 0.99 * data.segments[0].baskets);
  for (const [size, count] of sizes) counts.set(Math.min(size, last + 1), (counts.get(Math.min(size, last + 1)) ?? 0) + count);
  const bars = {
    type: "bar", x: [...counts.keys()], y: [...counts.values()], marker: { color: BLUE }, hoverinfo: "text",
    hovertext: [...counts].map(([size, count]) => `${whole(count)} baskets of ${size}${size > last ? " or more" : ""}`),
  };
  const title = counts.has(last + 1) ? `Distinct items (the last bar is ${last + 1} or more)` : "Distinct items";
  return [[bars], layout(400, { title: { text: title, standoff: 6 }, dtick: last < 15 ? 1 : undefined }, { tickformat: "," })];
}
