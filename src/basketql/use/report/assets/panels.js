// The panels of text. Each is drawn from a view: the segment, the filters and the rules that match them.

const BASES = { together: "", category: "from its category", best_sellers: "a best seller" };
const SHORT_LIST = 5;

function drawHeadlines({ segment }) {
  const { name, baskets, itemCount, total, thresholds, holding } = segment, where = name === null ? "" : ` in ${name}`;
  const texts = { "baskets-figure": whole(baskets), "baskets-detail": `with ${itemCount}`, "rules-figure": whole(total), "rules-detail": thresholds };
  texts.holding = `${whole(holding ?? 0)} of ${counted(total, "rule")}${where} hold`;
  for (const [id, text] of Object.entries(texts)) byId(id)?.replaceChildren(text);
  for (const place of document.querySelectorAll(".where")) place.textContent = where;
  document.body.classList.toggle("in-segment", name !== null);
}

function drawFindings({ segment }) {
  const cards = segment.findings.map(([place, sentence]) => [ruleAt(place, segment), sentence]).map(([rule, sentence]) => element("li", {},
    element("button", { onclick: () => showRule(rule) }, element("b", {}, `${digits(rule.lift)}×`), element("span", {}, sentence))));
  byId("findings").replaceChildren(...cards);
  byId("no-findings").hidden = cards.length > 0 || !segment.total;
  byId("no-rules-here").hidden = segment.total > 0;
}

function drawStatus(view) {
  const { segment: { total, name }, rules, missing } = view;
  byId("status").textContent = `${whole(rules.length)} of ${counted(total, "rule")}${name === null ? "" : ` in ${name}`} ${missing.count ? "are shown" : "match"}.`;
  for (const note of document.querySelectorAll(".missing.of-rules")) showMissing(note, missing, "rule", () => rulesCommand(view), view.hidesVariants ? ", with their variants" : "");
  byId("filters").textContent = filtersInWords(view);
  byId("download").textContent = missing.count ? "Download CSV (partial)" : "Download CSV";
  byId("download").onclick = () => download(rules, missing.count > 0);
}

// Paper has no controls to show them.
function filtersInWords({ least, hidesVariants }) {
  const search = byId("search").value.trim(), limits = least.map(([name]) => `${name} ≥ ${byId(`${name}-value`).value}`);
  const filters = [data.items[state.item], search && `"${search}"`, ...limits, hidesVariants && "no variants"].filter(Boolean);
  return filters.length ? `Filtered by: ${filters.join("; ")}.` : "";
}

function drawChosen({ terms }) {
  byId("chosen-item").hidden = state.item === null;
  byId("chosen-item").textContent = `× ${data.items[state.item] ?? ""}`;
  const others = terms.flatMap((term) => term.others).sort((a, b) => data.items[a].length - data.items[b].length);
  const buttons = itemButtons(others.slice(0, 8));
  buttons.forEach((button, n) => { button.onclick = () => { byId("search").value = ""; chooseItem(others[n]); }; });
  byId("other-names").replaceChildren(...others.length ? [`${counted(others.length, "other name")} with this text: `, ...buttons] : []);
}

function sortButton(name, title) {
  const onclick = () => {
    state.isAscending = state.sort === name ? !state.isAscending : ["place", "p_value"].includes(name);
    state.sort = name;
    update();
    byId(`sort-${name}`).focus();
  };
  return element("button", { id: `sort-${name}`, onclick }, title);
}

function drawRules({ segment, rules, matches }) {
  const columns = Object.keys(COLUMNS).filter((name) => ["count", ...SLIDERS, ...data.details].includes(name));
  const titles = [sortButton("place", "Rule"), ...columns.map((name) => sortButton(name, COLUMNS[name][0]))];
  fillTable("rules", titles, rules, (rule) => [sidesOf(rule), ...valuesOf(rule, columns)], showRule);
  byId(`sort-${state.sort}`).parentElement.setAttribute("aria-sort", state.isAscending ? "ascending" : "descending");
  if (!byId("money")) return;
  const byMoney = sortedRules(segment, "opportunity", false).filter(matches);
  fillTable("money", ["Rule", "Revenue", "Opportunity"], byMoney, (rule) => [sidesOf(rule), ...valuesOf(rule, ["revenue", "opportunity"])], showRule);
}

// Only contrasts differ by segment.
function listed(name, view) {
  const { rows, missing } = data.listings[name], { terms } = view;
  const segment = name === "contrasts" && view.segment.name !== null ? view.segment.place : -1;
  return {
    rows: rows.filter(([items, place]) => (segment < 0 || place === segment) && terms.every((term) => hasAny(items, term))),
    missing: missingOf(missing, segment, terms, false),
  };
}

const contrastCells = ([items, place, ...rates]) => [[element("b", { className: "place" }, data.segments[place].name), ...itemButtons(items, items.length - 1)], ...rates];
const LISTINGS = {
  exclusions: ["pair", ["Items", "Together", "By chance"], ([items, , ...counts]) => [itemButtons(items), ...counts.map(whole)]],
  contrasts: ["contrast", ["Segment, and item or rule", "There", "Elsewhere", "Ratio"], contrastCells],
  changes: ["change", ["Rule", "Change", "Verdict", "Before", "After"], ([items, , leftSize, ...cells]) => [itemButtons(items, leftSize), ...cells]],
};

function drawListings(filtered) {
  // A page for some items is about those alone.
  const own = data.ownItems.map((items) => ({ items: new Set(items) })), view = { ...filtered, terms: [...own, ...filtered.terms] };
  for (const [name, [noun, titles, cellsOf]] of Object.entries(LISTINGS)) {
    if (!byId(name)) continue;
    const { rows, missing } = listed(name, view);
    fillTable(name, titles, rows, cellsOf);
    const all = listed(name, { ...view, terms: own });
    const total = `${all.missing.count && !all.missing.isExact ? "up to " : ""}${counted(all.rows.length + all.missing.count, noun)}`;
    byId(`${name}-status`).textContent = `${whole(rows.length)} of ${total} ${missing.count ? "are shown" : "match"}.`;
    showMissing(byId(`${name}-missing`), missing, noun, () => listingCommand(name, view));
  }
}

function companionCells([, , label, count, confidence, basis]) {
  const item = (data.numbers ??= new Map(data.items.map((name, number) => [name, number]))).get(label);
  return [[item === undefined ? label : itemButton(item), element("small", {}, ` ${BASES[basis]}`)], whole(count), confidence];
}

function drawProduct(view) {
  const chosen = new Set(view.terms.length ? view.terms.flatMap((term) => [...term.items]) : data.ownItems.flat()), [item] = chosen;
  const panel = byId("product-panel");
  if (!panel || (panel.hidden = chosen.size !== 1)) return;
  byId("product-name").textContent = data.items[item];
  const parts = {
    companions: ["companion", ["Item", "Together", "Of its baskets"], companionCells],
    exclusions: ["pair", ["Item", "Together", "By chance"], ([items, ...rest]) => LISTINGS.exclusions[2]([items.filter((other) => other !== item), ...rest])],
    contrasts: LISTINGS.contrasts,
  };
  const own = { ...view, terms: [termOfItem(item)] };
  for (const [name, [noun, titles, cellsOf]] of Object.entries(parts)) {
    if (!byId(`product-${name}`)) continue;
    const { rows, missing } = listed(name, own);
    state.rows[`product-${name}`] ??= SHORT_LIST;
    fillTable(`product-${name}`, titles, rows, cellsOf);
    if (!rows.length && !missing.count) byId(`product-${name}`).querySelector(".empty").textContent = "None.";
    showMissing(byId(`product-${name}-missing`), missing, noun, () => listingCommand(name, own));
  }
}
