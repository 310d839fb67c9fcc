// One state, from which every view is drawn. Users' text reaches the page only as text nodes.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const searchable = data.items.map((name) => name.toLowerCase());
const SLIDERS = ["support", "confidence", "lift"];
const FIRST_ROWS = { rules: 15, money: 7, exclusions: 7, changes: 7 };
const state = { item: null, sort: "lift", isAscending: false, rows: { ...FIRST_ROWS } };

const amount = (value) => digits(value, 3);
const COLUMNS = {
  count: ["Baskets", whole], support: ["Support", percent], confidence: ["Confidence", percent],
  lift: ["Lift", (lift) => lift.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 })],
  p_value: ["p-value", (p) => p < 1e-300 ? "< 1e-300" : p < 0.001 ? p.toExponential(1) : digits(p, 2)], adjusted_lift: ["Lift at same size", amount],
  customer_count: ["Customers", whole], holdout_lift: ["Held-out lift", amount], holds: ["Holds", (holds) => holds ? "yes" : "no"],
  folds_found: ["Folds found", whole], folds_held: ["Folds held", whole], revenue: ["Revenue", amount], opportunity: ["Opportunity", amount],
};
const measures = ["count", ...SLIDERS, ...data.details];

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const namesOf = (items) => items.map((item) => data.items[item]).join(", ");

function currentSegment() {
  const segment = data.segments[byId("segment")?.value ?? 0];
  segment.unpacked ??= segment.rules.map(([left, right, count, leftCount, rightCount, isEssential, reading, ...details], place) => ({
    place, left, right, count, leftCount, rightCount, isEssential, reading, items: [...left, ...right], text: `${namesOf(left)} ⇒ ${namesOf(right)}`,
    support: count / segment.baskets, confidence: count / leftCount, lift: count * segment.baskets / (leftCount * rightCount),
    ...Object.fromEntries(data.details.map((name, column) => [name, details[column]])),
  }));
  return segment;
}

function isWanted(item) {
  return (state.item === null || item === state.item) && searchable[item].includes(searchText());
}

const searchText = () => byId("search")?.value.trim().toLowerCase() ?? "";

function itemFilter() {
  const text = searchText();
  return (items) => (state.item === null || items.includes(state.item)) && items.some((item) => searchable[item].includes(text));
}

// A slider runs from the lowest value to the highest on a logarithmic scale, and stops at what its label says.
function threshold(name, rules) {
  const values = rules.map((rule) => rule[name]), low = Math.min(...values), high = Math.max(...values), place = byId(name).value / 100;
  const exact = low * (high / low) ** place, unit = 10 ** (Math.floor(Math.log10(exact)) - (high / low < 3 && name === "lift" ? 2 : 1));
  const least = rules.length ? Number((Math.floor(exact / unit + 1e-9) * unit).toPrecision(6)) : 0;
  byId(`${name}-value`).value = name === "lift" ? digits(least, 3) : percent(least);
  return place ? least : 0;
}

function filteredRules() {
  const rules = currentSegment().unpacked, hasItems = itemFilter(), least = SLIDERS.map((name) => threshold(name, rules));
  const key = state.sort, sign = state.isAscending ? 1 : -1, hidesVariants = byId("essential").checked;
  return rules
    .filter((rule) => hasItems(rule.items) && SLIDERS.every((name, n) => rule[name] >= least[n]) && (rule.isEssential || !hidesVariants))
    .sort((a, b) => (a[key] === null) - (b[key] === null) || sign * (key === "text" ? a.text.localeCompare(b.text) : a[key] - b[key]));
}

function chooseItem(item) {
  state.item = state.item === item ? null : item;
  update();
}

function itemButton(item) {
  const onclick = (event) => { event.stopPropagation(); chooseItem(item); };
  return element("button", { className: "item", title: "Filter by this item", onclick }, data.items[item]);
}

const sidesOf = (rule) => [...rule.left.map(itemButton), element("span", { className: "arrow" }, "⇒"), ...rule.right.map(itemButton)];

function showRule(rule) {
  const { count, leftCount, rightCount } = rule, total = currentSegment().baskets;
  const rows = [
    [`With ${namesOf(rule.left)}`, count, leftCount - count, leftCount],
    ["Without", rightCount - count, total - leftCount - rightCount + count, total - leftCount],
    ["All", rightCount, total - rightCount, total],
  ];
  byId("detail-title").textContent = rule.text;
  fillTable("two-by-two", ["Baskets", `With ${namesOf(rule.right)}`, "Without", "All"], 1, rows, ([name, ...counts]) => [name, ...counts.map(whole)]);
  byId("reading").replaceChildren(...rule.reading.map((sentence) => element("li", {}, data.sentences[sentence])));
  byId("detail").showModal();
}

// The first `textColumns` hold text, and the others numbers.
function fillTable(id, titles, textColumns, rows, cellsOf, onChoice) {
  if (!byId(id)) return;
  const shown = rows.slice(0, state.rows[id]), more = byId(`${id}-more`);
  const line = (tag, cells, properties = {}) =>
    element("tr", properties, ...cells.map((cell, n) => element(tag, { className: n < textColumns ? "text" : "" }, ...[cell].flat())));
  const body = shown.map((row) => line("td", cellsOf(row), onChoice && {
    tabIndex: 0, onclick: () => onChoice(row),
    onkeydown: (event) => { if (event.key === "Enter" && event.target === event.currentTarget) { event.preventDefault(); onChoice(row); } },
  }));
  const nothing = element("tr", {}, element("td", { className: "text empty", colSpan: titles.length }, "Nothing matches the filters."));
  byId(id).replaceChildren(element("thead", {}, line("th", titles)), element("tbody", {}, ...body.length ? body : [nothing]));
  if (!more) return;
  more.hidden = shown.length === rows.length;
  more.textContent = `Show more (${whole(rows.length - shown.length)} left)`;
  more.onclick = () => { state.rows[id] += 100; drawTables(); };
}

function sortButton(name, title) {
  const onclick = () => {
    state.isAscending = state.sort === name ? !state.isAscending : ["text", "p_value"].includes(name);
    state.sort = name;
    drawTables();
    byId(`sort-${name}`).focus();
  };
  return element("button", { id: `sort-${name}`, onclick }, title);
}

function drawTables() {
  const hasItems = itemFilter();
  if (byId("rules")) {
    const rules = filteredRules(), columns = measures.filter((name) => name in COLUMNS);
    const values = (rule, names) => names.map((name) => rule[name] === null ? "–" : COLUMNS[name][1](rule[name]));
    const titles = [sortButton("text", "Rule"), ...columns.map((name) => sortButton(name, COLUMNS[name][0]))];
    fillTable("rules", titles, 1, rules, (rule) => [sidesOf(rule), ...values(rule, columns)], showRule);
    byId(`sort-${state.sort}`).parentElement.setAttribute("aria-sort", state.isAscending ? "ascending" : "descending");
    const byMoney = rules.filter((rule) => rule.isEssential).sort((a, b) => b.opportunity - a.opportunity);
    fillTable("money", ["Rule", "Revenue", "Opportunity"], 1, byMoney, (rule) => [sidesOf(rule), ...values(rule, ["revenue", "opportunity"])], showRule);
  }
  const pairs = data.exclusions.filter(([a, b]) => hasItems([a, b]));
  fillTable("exclusions", ["Items", "Together", "By chance"], 1, pairs, ([a, b, count, expected]) => [[a, b].map(itemButton), whole(count), whole(expected)]);
  fillTable("changes", ["Change", "Verdict", "Rule", "Before", "After"], 3, data.changes.filter(({ items }) => hasItems(items)), ({ cells }) => cells);
}

function drawChart(id, describe) {
  const place = byId(id);
  if (!place) return;
  place.hidden = false;
  const chart = describe(place.clientWidth);
  byId(`${id}-empty`).hidden = Boolean(chart);
  place.hidden = !chart;
  if (!chart) return;
  const isNew = !place.data;
  Plotly.react(place, chart[0], { ...chart[1], width: place.clientWidth }, { displayModeBar: false });
  if (isNew) place.on("plotly_click", ({ points: [{ customdata }] }) => {
    if (customdata) setTimeout(() => "rule" in customdata ? showRule(currentSegment().unpacked[customdata.rule]) : chooseItem(customdata.item));
  });
}

function drawFindings() {
  const segment = currentSegment();
  const cards = segment.findings.map(([place, sentence]) => [segment.unpacked[place], sentence]).map(([rule, sentence]) => element("li", {},
    element("button", { onclick: () => showRule(rule) }, element("b", {}, `${digits(rule.lift, 2)}×`), element("span", {}, sentence))));
  byId("findings").replaceChildren(...cards);
  byId("findings-segment").textContent = segment.name === null ? "" : ` in ${segment.name}`;
  byId("no-findings").hidden = cards.length > 0;
}

function drawStatus(matching) {
  const { total, rules, name, baskets } = currentSegment(), where = name === null ? "" : ` in the ${whole(baskets)} baskets of ${name}`;
  const leftOut = total > rules.length
    ? ` The page holds the shortest and surest${name === null ? " rules, and those of highest lift" : ""}. It leaves out ${whole(total - rules.length)} of ${whole(total)}.` : "";
  byId("status").textContent = `${whole(matching)} of ${whole(rules.length)} rules${where} match.${leftOut}`;
  byId("chosen-item").hidden = state.item === null;
  byId("chosen-item").textContent = `× ${data.items[state.item] ?? ""}`;
}

function update() {
  const rules = byId("rules") ? filteredRules() : [];
  if (byId("rules")) {
    drawFindings();
    drawStatus(rules.length);
  }
  drawTables();
  // The text is ready at once. The charts follow one at a time, and give way to the next change.
  const charts = Object.entries({
    network: (width) => networkChart(rules, data.items, width),
    scatter: (width) => scatterChart(rules, currentSegment().unpacked, width),
    matrix: (width) => matrixChart(data, isWanted, width),
    validation: () => validationChart(rules),
    frequencies: () => frequencyChart(data, isWanted),
    sizes: () => sizeChart(data),
  });
  const drawNext = () => {
    document.body.setAttribute("aria-busy", charts.length > 0);
    if (charts.length) state.timer = setTimeout(() => { drawChart(...charts.shift()); drawNext(); }, 10);
  };
  clearTimeout(state.timer);
  drawNext();
}

function download() {
  // A spreadsheet would run a cell that starts with one of these.
  const text = (value) => `"${value.replace(/^(?=\s*[=+\-@]|[\t\r\n])/, "'").replaceAll('"', '""')}"`;
  const header = ["antecedent", "consequent", ...measures.map((name) => name === "count" ? "support_count" : name)];
  const lines = filteredRules().map((rule) => [text(namesOf(rule.left)), text(namesOf(rule.right)), ...measures.map((name) => rule[name])]);
  const file = new Blob(["\ufeff", [header, ...lines].map((cells) => `${cells.join(",")}\r\n`).join("")], { type: "text/csv" });
  element("a", { href: URL.createObjectURL(file), download: "rules.csv" }).click();
}

if (byId("controls")) {
  const restart = () => { state.rows = { ...FIRST_ROWS }; update(); };
  byId("controls").oninput = restart;
  byId("controls").onsubmit = (event) => event.preventDefault();
  byId("controls").onreset = () => { state.item = null; setTimeout(restart); };
  byId("chosen-item").onclick = () => chooseItem(null);
  byId("download").onclick = download;
}
byId("detail").onclick = (event) => {
  const { left, right, top, bottom } = byId("detail").getBoundingClientRect();
  if (event.target === byId("detail") && (event.x < left || event.x > right || event.y < top || event.y > bottom)) byId("detail").close();
};
let drawnWidth = innerWidth;
onresize = () => { if (innerWidth !== drawnWidth) { drawnWidth = innerWidth; update(); } };
update();
