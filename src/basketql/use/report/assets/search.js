// Turns what was typed into terms. A row matches if it has an item of each term.

const evened = (text) => text.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();

// An exact name or key stands for that item alone. `others` are then the names that only contain it.
function termOf(typed) {
  const text = evened(typed), names = data.evened ??= data.items.map(evened), containing = [], exact = [];
  names.forEach((name, item) => {
    if (name === text || data.keys[item]?.toLowerCase() === text) exact.push(item);
    else if (name.includes(text)) containing.push(item);
  });
  const asTyped = exact.filter((item) => [data.items[item], data.keys[item]].includes(typed.trim()));
  const items = [asTyped, exact, containing].find((found) => found.length) ?? [];
  return { text, items: new Set(items), others: exact.length ? [...exact, ...containing].filter((item) => !items.includes(item)) : [] };
}

// A name may have commas and spaces, so the whole text is tried first.
function termsOf(typed) {
  if (!evened(typed)) return [];
  const found = (parts, orElse) => parts.filter(evened).flatMap((part) => {
    const term = termOf(part);
    return term.items.size ? [term] : orElse(part);
  });
  const words = (text) => text.split(/\s/).filter(evened).map(termOf);
  return found([typed], (text) => found(text.split(/[;+]/), (part) => found(part.split(","), words)));
}

const termOfItem = (item) => ({ items: new Set([item]), others: [] });
const hasAny = (items, term) => items.some((item) => term.items.has(item));
