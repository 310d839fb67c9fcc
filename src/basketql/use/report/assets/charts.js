// Each chart is a description for Plotly. A point's `customdata` says what a click on it means.
// The marks' colours show on light and on dark. page.css colours the text and the grid.

const GREY = "#8794a3", BLUE = "#3380cc", ORANGE = "#d9730d", CLEAR = "rgba(0,0,0,0)";
const MOST_VALIDATED = 1000;

function layout(height, xaxis, yaxis, more = {}) {
  const axis = { zeroline: false, fixedrange: true, automargin: true };
  return {
    height, xaxis: { ...axis, ...xaxis }, yaxis: { ...axis, ...yaxis }, margin: { l: 4, r: 4, t: 8, b: 4 },
    font: { family: getComputedStyle(document.body).fontFamily, size: 12 }, paper_bgcolor: CLEAR, plot_bgcolor: CLEAR,
    hovermode: "closest", hoverlabel: { bgcolor: "#fff", bordercolor: GREY, font: { color: "#1c2733" }, align: "left" },
    showlegend: false, dragmode: false, ...more,
  };
}

// Values such as 1, 2, 5 and 10 within a range, and fewer of them where it is wide.
function roundTicks(values) {
  const [low, high] = rangeOf(values);
  const steps = high / low > 300 ? [1] : high / low > 6 ? [1, 2, 5] : [1, 1.5, 2, 3, 4, 5, 7];
  const all = Array.from({ length: 22 }, (_, power) => steps.map((step) => step * 10 ** (power - 11))).flat();
  const within = all.filter((tick) => tick >= low && tick <= high);
  return within.length > 1 ? within : [low, high];
}

const logAxis = (title, values, format) =>
  ({ type: "log", title: { text: title, standoff: 6 }, tickvals: roundTicks(values), ticktext: roundTicks(values).map(format) });

const ruleHover = (rule) =>
  `<b>${asLabel(rule.text, 70)}</b><br>${whole(rule.count)} baskets, confidence ${percent(rule.confidence)}, lift ${digits(rule.lift, 3)}`;

function scatterChart(rules, segment, width) {
  if (!rules.length) return null;
  // Thousands of dots are slow to draw, and most would be hidden under one of higher lift.
  const spots = new Map();
  for (const rule of rules) {
    const spot = rules.length > 1000 ? 100 * Math.round(20 * Math.log(rule.support)) + Math.round(60 * rule.confidence) : rule.place;
    if (!(spots.get(spot)?.lift >= rule.lift)) spots.set(spot, rule);
  }
  const drawn = [...spots.values()].sort((a, b) => a.lift - b.lift);
  const lifts = rangeIn(segment, "lift"), ticks = roundTicks(lifts);
  const marker = {
    size: drawn.length > 300 ? 7 : 10, opacity: 0.85, color: drawn.map((rule) => Math.log(rule.lift)),
    cmin: Math.log(lifts[0]), cmax: Math.log(lifts[1]) + 1e-9,
    colorscale: [[0, "#9dbbd6"], [0.45, BLUE], [0.75, "#9a55b8"], [1, "#e8590c"]],
    colorbar: { title: { text: "Lift" }, thickness: 10, outlinewidth: 0, tickvals: ticks.map(Math.log), ticktext: ticks.map((tick) => digits(tick)) },
  };
  const dots = {
    mode: "markers", x: drawn.map((rule) => rule.support), y: drawn.map((rule) => rule.confidence), marker,
    text: drawn.map(ruleHover), hoverinfo: "text", customdata: drawn.map((rule) => ({ rule: rule.place })),
  };
  const support = logAxis("Support", dots.x, percent);
  return [[dots], layout(width < 450 ? 340 : 520, support, { title: { text: "Confidence", standoff: 6 }, tickformat: "~%" })];
}

function validationChart(rules) {
  // An even sample, so that failures have their true share.
  const step = Math.max(rules.length / MOST_VALIDATED, 1);
  const tested = Array.from({ length: Math.min(rules.length, MOST_VALIDATED) }, (_, n) => rules[Math.floor(n * step)]);
  if (!tested.length) return null;
  const ends = rangeOf(tested.flatMap((rule) => [rule.lift, rule.value("holdout_lift")]).filter(Boolean));
  // A logarithmic axis has no place for 0, so those rules get a row below the others.
  const floor = ends[0] / Math.max((ends[1] / ends[0]) ** 0.12, 1.1);
  const dots = (holds, name, color, symbol) => {
    const chosen = tested.filter((rule) => Boolean(rule.value("holds")) === holds);
    return {
      name, mode: "markers", x: chosen.map((rule) => rule.lift), y: chosen.map((rule) => rule.value("holdout_lift") || floor),
      marker: { color, symbol, size: 8, opacity: 0.75 }, text: chosen.map(ruleHover), hoverinfo: "text",
      customdata: chosen.map((rule) => ({ rule: rule.place })),
    };
  };
  const line = { mode: "lines", x: ends, y: ends, line: { color: GREY, width: 1, dash: "dot" }, hoverinfo: "skip", showlegend: false };
  const [x, y] = ["Lift when mined", "Lift in held-out baskets"].map((title) => logAxis(title, ends, (tick) => digits(tick)));
  if (tested.some((rule) => !rule.value("holdout_lift"))) Object.assign(y, { tickvals: [floor, ...y.tickvals], ticktext: ["0 or none", ...y.ticktext] });
  return [[line, dots(false, "Not confirmed", ORANGE, "x"), dots(true, "Holds", BLUE, "circle")], layout(360, x, y, { showlegend: true, legend: { x: 0.02, y: 1 } })];
}

function matrixChart(isWanted, width) {
  const columns = data.top.slice(0, Math.min(Math.floor((width - (width < 450 ? 150 : 215)) / 14.5), 30));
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
    colorscale: [[0, "rgba(217,95,2,1)"], [0.4999, "rgba(217,95,2,0.04)"], [0.5, "rgba(31,110,200,0.04)"], [1, "rgba(31,110,200,1)"]],
    colorbar: { thickness: 10, outlinewidth: 0, lenmode: "pixels", len: 150, y: 1, yanchor: "top", tickvals: [-2, -1, 0, 1, 2], ticktext: ["¼", "½", "1", "2", "4"] },
  };
  const axis = (items) => ({ showgrid: false, tickfont: { size: 10 }, tickvals: items.map((_, place) => place), ticktext: axisLabels(items.map(([item]) => item), width < 450 ? 15 : 22) });
  const height = Math.max(rows.length * Math.min(Math.max(380 / columns.length, 15.5), width < 450 ? 17 : 40) + 140, 220);
  return [[heat], layout(height, { ...axis(columns), tickangle: -90 }, { ...axis(rows), autorange: "reversed" })];
}

function frequencyChart(isWanted) {
  const baskets = data.pooledBaskets, top = data.top.slice(0, 20), least = data.minCount / baskets;
  const bars = {
    type: "bar", orientation: "h", x: top.map(([, count]) => count / baskets), y: top.map((_, place) => place),
    marker: { color: top.map(([item]) => isWanted(item) ? BLUE : "rgba(135,148,163,0.4)") }, customdata: top.map(([item]) => ({ item })),
    hovertext: top.map(([item, count]) => `${asLabel(data.items[item])}: ${whole(count)} baskets`), hoverinfo: "text",
  };
  const labels = { autorange: "reversed", ticklabelstandoff: 6, tickvals: bars.y, ticktext: axisLabels(top.map(([item]) => item), 26) };
  const shapes = [{ type: "line", x0: least, x1: least, yref: "paper", y0: 0, y1: 1, line: { color: ORANGE, width: 2, dash: "dot" } }];
  return [[bars], layout(400, { tickformat: "~%" }, labels, { shapes })];
}

function sizeChart() {
  // The largest hundredth of the baskets share one bar.
  const sizes = Object.entries(data.sizes).map(([size, count]) => [Number(size), count]), counts = new Map();
  let seen = 0;
  const [last] = sizes.find(([, count]) => (seen += count) >= 0.99 * data.pooledBaskets);
  for (const [size, count] of sizes) counts.set(Math.min(size, last + 1), (counts.get(Math.min(size, last + 1)) ?? 0) + count);
  const bars = {
    type: "bar", x: [...counts.keys()], y: [...counts.values()], marker: { color: BLUE }, hoverinfo: "text",
    hovertext: [...counts].map(([size, count]) => `${whole(count)} baskets of ${size}${size > last ? " or more" : ""}`),
  };
  const title = counts.has(last + 1) ? `Distinct items (last bar: ${last + 1} or more)` : "Distinct items";
  return [[bars], layout(400, { title: { text: title, standoff: 6 }, dtick: last < 15 ? 1 : undefined }, { tickformat: "," })];
}
