// Groups of items that the strongest rules link. Each item has a row of its own, so no label can cover another.

// Okabe and Ito's colours, which colour-blind readers can tell apart.
const GROUP_COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"];
const MOST_IN_GROUP = 7, ROW_HEIGHT = 28, ARCS_WIDTH = 64;

// The links between items, strongest first. A rule that adds nothing to a simpler one would tie in bystanders.
function linksOf(rules) {
  const attracting = rules.filter((rule) => rule.lift > 1);
  const links = new Map();
  for (const rule of attracting.some((rule) => rule.isEssential) ? attracting.filter((rule) => rule.isEssential) : attracting) {
    const size = rule.left.length + rule.right.length;
    const weight = Math.log(rule.lift) * (1 - 1 / Math.sqrt(rule.count + 1)) / (size - 1) ** 2;
    for (const a of rule.left) for (const b of rule.right) {
      const key = Math.min(a, b) * data.items.length + Math.max(a, b);
      // The pair's own rule speaks for it before any longer one.
      const other = links.get(key);
      if (!other || (other.size - size || weight - other.weight) > 0) links.set(key, { a, b, weight, size, rule });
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

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function drawNetwork(rules) {
  const place = byId("network"), columns = Math.max(Math.floor(place.clientWidth / 320), 1), links = linksOf(rules);
  const groups = groupsOf(links).slice(0, columns === 1 ? 5 : 3 * columns), items = groups.flatMap((group) => group.items);
  const letters = Math.floor((place.clientWidth / columns - ARCS_WIDTH - 50) / 8.6);
  const labels = new Map(shortNames(items, letters).map((label, n) => [items[n], label]));
  for (const group of groups) group.links = links.filter(({ a, b }) => group.items.includes(a) && group.items.includes(b));
  const [low, high] = rangeOf(groups.flatMap((group) => group.links.map(({ rule }) => rule.lift)));
  const thickness = (lift) => high > low ? 1 + 4 * Math.log(lift / low) / Math.log(high / low) : 2;
  place.style.setProperty("--columns", columns);
  place.replaceChildren(...groups.map(({ items, links }, number) => {
    const x = ARCS_WIDTH - 8, y = (item) => (items.indexOf(item) + 0.5) * ROW_HEIGHT;
    const arcs = links.map(({ a, b, rule, rule: { lift } }) => {
      const bend = x - 14 - Math.abs(y(a) - y(b)) / 3.2;
      const path = { d: `M${x} ${y(a)}C${bend} ${y(a)} ${bend} ${y(b)} ${x} ${y(b)}`, "stroke-width": thickness(lift), "data-lift": lift };
      return shape("path", path, shape("title", {}, `${rule.text}: lift ${digits(lift, 3)}`));
    });
    const dots = items.map((item) => Object.assign(shape("circle", { cx: x, cy: y(item), r: 6 }), { onclick: () => chooseItem(item) }));
    const picture = shape("svg", { width: ARCS_WIDTH, height: items.length * ROW_HEIGHT, "aria-hidden": true }, ...arcs, ...dots);
    const card = element("div", { className: "group" }, picture, element("div", {}, ...items.map((item) => itemButton(item, labels.get(item)))));
    card.style.setProperty("--colour", GROUP_COLOURS[number % GROUP_COLOURS.length]);
    return card;
  }));
  byId("network-empty").hidden = groups.length > 0;
}
