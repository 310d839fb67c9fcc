// Tables, and the dialog of one rule. Users' text reaches the page only as text nodes.

const FIRST_ROWS = { rules: 15 }, OTHER_FIRST_ROWS = 7;
const amount = (value) => digits(value, 3);
const COLUMNS = {
  count: ["Baskets", whole], support: ["Support", percent], confidence: ["Confidence", percent], lift: ["Lift", (lift) => fixed(lift, 2)],
  adjusted_lift: ["Lift at same size", amount], p_value: ["p-value", (p) => p < 1e-300 ? "< 1e-300" : p < 0.001 ? p.toExponential(1) : digits(p)],
  customer_count: ["Customers", whole], holdout_lift: ["Held-out lift", amount], holds: ["Holds", (holds) => holds ? "yes" : "no"],
  folds_found: ["Folds found", whole], folds_held: ["Folds held", whole], revenue: ["Revenue", amount], opportunity: ["Opportunity", amount],
};

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function itemButton(item, label = tableLabel(item)) {
  const onclick = (event) => { event.stopPropagation(); chooseItem(item); };
  return element("button", { type: "button", className: "item", title: data.items[item], onclick }, label);
}

// The first `leftSize` are a rule's left side.
function itemButtons(items, leftSize = 0) {
  const buttons = items.map((item) => itemButton(item));
  return leftSize ? buttons.toSpliced(leftSize, 0, element("span", { className: "arrow" }, "⇒")) : buttons;
}

const sidesOf = (rule) => itemButtons([...rule.left, ...rule.right], rule.left.length);
const valuesOf = (rule, names) => names.map((name) => rule.value(name) === null ? "–" : COLUMNS[name][1](rule.value(name)));

// The first column holds text. On a phone, each cell is shown with its title.
function fillTable(id, titles, rows, cellsOf, onChoice) {
  const limit = state.rows[id] ?? FIRST_ROWS[id] ?? OTHER_FIRST_ROWS, shown = rows.slice(0, limit), more = byId(`${id}-more`);
  const line = (tag, cells, properties = {}) => element("tr", properties, ...cells.map((content, n) => {
    const cell = element(tag, { className: n ? "" : "text" }, ...[content].flat());
    cell.dataset.title = titles[n].textContent ?? titles[n];
    return cell;
  }));
  const body = shown.map((row) => line("td", cellsOf(row), onChoice && {
    tabIndex: 0, onclick: () => onChoice(row),
    onkeydown: (event) => { if (["Enter", " "].includes(event.key) && event.target === event.currentTarget) { event.preventDefault(); onChoice(row); } },
  }));
  const nothing = element("tr", {}, element("td", { className: "text empty", colSpan: titles.length }, "Nothing on this page matches the filters."));
  byId(id).replaceChildren(element("thead", {}, line("th", titles)), element("tbody", {}, ...body.length ? body : [nothing]));
  if (!more) return;
  more.hidden = shown.length === rows.length;
  more.textContent = `Show more (${whole(rows.length - shown.length)} left)`;
  more.onclick = () => {
    state.rows[id] = limit + 100;
    fillTable(id, titles, rows, cellsOf, onChoice);
    const first = byId(id).tBodies[0].rows[limit];
    (onChoice ? first : first.querySelector("button"))?.focus({ preventScroll: true });
  };
}

function showRule(rule) {
  const { count, leftCount, rightCount, segment: { baskets: total } } = rule;
  const rows = [
    ["With the left side", count, leftCount - count, leftCount],
    ["Without", rightCount - count, total - leftCount - rightCount + count, total - leftCount],
    ["All", rightCount, total - rightCount, total],
  ];
  byId("detail-title").textContent = rule.text;
  fillTable("two-by-two", ["Baskets", "With the right side", "Without", "All"], rows, ([name, ...counts]) => [name, ...counts.map(whole)]);
  byId("reading").replaceChildren(...readingOf(rule).map((sentence) => element("li", {}, sentence)));
  byId("detail").showModal();
}

function download(rules, isPartial) {
  // A spreadsheet would run a cell that starts with one of these.
  const text = (value) => `"${value.replace(/^(?=\s*[=+\-@]|[\t\r\n])/, "'").replaceAll('"', '""')}"`;
  const measures = ["support", "confidence", "lift", ...data.details];
  const cell = (rule, name) => name in rule || typeof rule.value(name) !== "number" ? rule.value(name) : Number(rule.value(name).toPrecision(name === "adjusted_lift" ? 5 : 15));
  const lines = rules.map((rule) => [text(namesOf(rule.left)), text(namesOf(rule.right)), rule.count, ...measures.map((name) => cell(rule, name))]);
  const header = ["antecedent", "consequent", "support_count", ...measures];
  const file = new Blob(["\ufeff", [header, ...lines].map((cells) => `${cells.join(",")}\r\n`).join("")], { type: "text/csv" });
  element("a", { href: URL.createObjectURL(file), download: isPartial ? "rules-partial.csv" : "rules.csv" }).click();
}
