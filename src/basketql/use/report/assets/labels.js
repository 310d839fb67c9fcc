// Short labels that stay distinct.

// Names that would be cut to the same text keep the part in which they differ.
function shortNames(items, most) {
  const names = items.map((item) => [...data.items[item].replace(/\s+/g, " ").trim()]);
  const cut = (letters, length) => letters.length > length ? `${letters.slice(0, length - 1).join("")}…` : letters.join("");
  const sharedWith = (a, b) => { let n = 0; while (n < a.length && a[n] === b[n]) n++; return n; };
  const taken = new Map();
  return names.map((name, place) => {
    const shared = Math.max(0, ...names.map((other, n) => n === place ? 0 : sharedWith(name, other))), head = Math.floor(most / 3);
    const word = name.lastIndexOf(" ", shared) + 1, from = Math.min(shared - word < head ? word : shared, name.length - (most - head));
    const label = name.length <= most || shared < most - 3 ? cut(name, most) : cut(name, head) + cut(name.slice(from), most - head);
    taken.set(label, (taken.get(label) ?? 0) + 1);
    return taken.get(label) > 1 ? `${label} (${taken.get(label)})` : label;
  });
}

// Plotly reads a few HTML tags in its labels.
function asLabel(text, most = 60) {
  const letters = [...text];
  const short = letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : text;
  return short.replace(/[&<>]/g, (letter) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;" })[letter]);
}

const axisLabels = (items, most) => shortNames(items, most).map((name) => asLabel(name, Infinity));
