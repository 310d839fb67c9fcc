// How many rows that the filter asks for are not on the page, and the command that lists them.

// `missing` has a segment, an item or -1, and their number. Only the count for one item, or for none, is exact.
function missingOf(missing, segment, terms, hasOtherFilters) {
  const rows = missing.filter(([place]) => place === segment);
  const total = sum(rows.filter(([, item]) => item < 0).map(([, , count]) => count));
  const bounds = terms.map((term) => sum(rows.filter(([, item]) => term.items.has(item)).map(([, , count]) => count)));
  return { count: Math.min(total, ...bounds), isExact: !hasOtherFilters && sum(terms.map((term) => term.items.size)) <= 1 };
}

const inShell = (word) => /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`;
const inSql = (text) => `'${text.replaceAll("'", "''")}'`;
const isKnown = (term) => term.items.size === 1;

// A condition on text of labels, which are joined by a comma and a space.
function holding(term, text) {
  const escaped = (name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const pattern = term.text && !isKnown(term) ? `(?i)${escaped(term.text).replaceAll(" ", "\\s+")}` : `(^|, )(${[...term.items].map((item) => escaped(data.items[item])).join("|")})(, |$)`;
  return `regexp_matches(${text}, ${inSql(pattern)})`;
}

function command(words, conditions) {
  const where = conditions.length ? ["--where", conditions.join(" AND ")] : [];
  return ["basketql", ...words, ...where, ...data.command.options, "--format", "csv"].map(String).map(inShell).join(" ");
}

const BOTH_SIDES = "antecedent || ', ' || consequent";
const inSegment = ({ name }) => name === null ? [] : ["--segment", name];

function rulesCommand({ segment, terms, least }) {
  const named = terms.filter(isKnown).map(({ items: [item] }) => data.keys[item] ?? data.items[item]);
  const conditions = terms.filter((term) => !isKnown(term)).map((term) => holding(term, BOTH_SIDES));
  conditions.push(...least.map(([name, value]) => `${name} >= ${value}`));
  const items = [...data.command.items, ...named].flatMap((name) => ["--with", name]);
  return command(["rules", "--run", data.command.run, ...inSegment(segment), ...items], conditions);
}

function listingCommand(name, { segment, terms }) {
  const { run } = data.command;
  const [words, text] = {
    changes: [["diff", data.previousRun, run], BOTH_SIDES],
    contrasts: [["contrasts", "--run", run, ...inSegment(segment)], "items"],
    exclusions: [["exclusions", "--run", run], "item_a || ', ' || item_b"],
    companions: [["companions", "--run", run], "item"],
  }[name];
  return command(words, terms.map((term) => holding(term, text)));
}

function showMissing(note, { count, isExact }, noun, listing, also = "") {
  note.hidden = !count;
  if (!count) return note.replaceChildren();
  const summary = `${isExact ? "" : "Up to "}${counted(count, `more ${noun}`)} for this filter did not fit on the page.`;
  note.replaceChildren(element("summary", {}, summary), `To list them all${also}: `, element("code", {}, listing()));
}
