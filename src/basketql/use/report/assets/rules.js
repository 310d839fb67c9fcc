// A segment's rules, made from the columns on first use. Their measures are those of the view `rules`.

function indexColumns() {
  const { left, side_size: sizes } = data.columns;
  for (let place = 1; place < left.length; place++) left[place] += left[place - 1];
  let item = 0, rule = 0;
  data.sideStarts = sizes.map((size) => (item += size) - size);
  data.sides = new Array(sizes.length);
  data.segments.forEach((segment, place) => Object.assign(segment, { place, start: (rule += segment.held) - segment.held, sorted: {} }));
}

function sideOf(place) {
  const start = data.sideStarts[place], { side_items: items, side_size: sizes } = data.columns;
  return data.sides[place] ??= Array.from(items.subarray(start, start + sizes[place]));
}

const namesOf = (items) => items.map((item) => data.items[item]).join(", ");

class Rule {
  constructor(place, segment) {
    const { left, right, count, side_count: counts } = data.columns;
    this.place = place;
    this.segment = segment;
    this.count = count[place];
    this.leftCount = counts[left[place]];
    this.rightCount = counts[right[place]];
    this.lift = this.count * segment.baskets / (this.leftCount * this.rightCount);
  }

  get left() { return sideOf(data.columns.left[this.place]); }
  get right() { return sideOf(data.columns.right[this.place]); }
  get text() { return `${namesOf(this.left)} ⇒ ${namesOf(this.right)}`; }
  get support() { return this.count / this.segment.baskets; }
  get confidence() { return this.count / this.leftCount; }
  get isEssential() { return Boolean(data.columns.flags[this.place] & 1); }
  get isRedundant() { return Boolean(data.columns.flags[this.place] & 2); }

  // A measure or a detail by its name, or null where the run has none.
  value(name) {
    if (name in this) return this[name];
    const { columns } = data, { place } = this;
    if (name === "expected_count") return data.details.includes("adjusted_lift") ? this.count / this.value("adjusted_lift") : null;
    if (name in columns) return columns[name][place] < 0 ? null : name === "holds" ? columns[name][place] > 0 : columns[name][place];
    const power = columns[`${name}_power`]?.[place] ?? 1;
    return power > 0 ? null : columns[`${name}_digits`][place] / 10 ** -power * (name === "adjusted_lift" ? this.lift : 1);
  }
}

// In the order of their sides' text.
const rulesOf = (segment) => segment.rules ??= Array.from({ length: segment.held }, (_, n) => new Rule(segment.start + n, segment));
const ruleAt = (place, segment) => rulesOf(segment)[place - segment.start];

// Ties go as in `basketql rules`, and rules without the value come last.
function sortedRules(segment, name, isAscending) {
  return segment.sorted[`${name} ${isAscending}`] ??= (() => {
    const rules = rulesOf(segment), sign = isAscending ? 1 : -1;
    const keys = Float64Array.from(rules, (rule) => sign * (rule.value(name) ?? sign * Infinity));
    return rules.toSorted((a, b) => keys[a.place - segment.start] - keys[b.place - segment.start] || b.lift - a.lift || b.count - a.count);
  })();
}

function rangeOf(values) {
  let low = Infinity, high = -Infinity;
  for (const value of values) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return [low, high];
}

const rangeIn = (segment, name) => (segment.ranges ??= {})[name] ??= rangeOf(rulesOf(segment).map((rule) => rule[name]));
