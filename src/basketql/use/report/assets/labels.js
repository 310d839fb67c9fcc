// Short labels that stay distinct.

const MOST_LETTERS = 48;

// Names that would be cut to the same text keep the part in which they differ.
function shortNames(items, most) {
  const names = items.map((item) => [...data.items[item].replace(/\s+/g, " ").trim()]);
  const cut = (letters, length) => letters.length > length ? `${letters.slice(0, length - 1).join("")}…` : letters.join("");
  const sharedWith = (a, b) => { let n = 0; while (n < a.length && a[n] === b[n]) n++; return n; };
  // In sorted order, the name that shares most with another is beside it.
  const texts = names.map((name) => name.join("")), order = names.map((_, n) => n).sort((a, b) => (texts[a] > texts[b]) - (texts[a] < texts[b]));
  const taken = new Map(), longest = [];
  order.forEach((place, n) => { longest[place] = Math.max(...[order[n - 1], order[n + 1]].map((other) => sharedWith(names[place], names[other] ?? []))); });
  return names.map((name, place) => {
    const shared = longest[place], head = Math.floor(most / 3);
    const word = name.lastIndexOf(" ", shared) + 1, from = Math.min(shared - word < head ? word : shared, name.length - (most - head));
    const label = name.length <= most || shared < most - 3 ? cut(name, most) : cut(name, head) + cut(name.slice(from), most - head);
    taken.set(label, (taken.get(label) ?? 0) + 1);
    return taken.get(label) > 1 ? `${label} (${taken.get(label)})` : label;
  });
}

// An item's label in every table.
function tableLabel(item) {
  const long = () => data.items.flatMap((name, number) => name.length > MOST_LETTERS ? [number] : []);
  data.tableLabels ??= ((items) => new Map(shortNames(items, MOST_LETTERS).map((label, n) => [items[n], label])))(long());
  return data.tableLabels.get(item) ?? data.items[item];
}

// Plotly reads a few HTML tags in its labels.
function asLabel(text, most = 60) {
  const letters = [...text];
  const short = letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
  return short.replace(/[&<>]/g, (letter) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;" })[letter]);
}

const axisLabels = (items, most) => shortNames(items, most).map((name) => asLabel(name, Infinity));
