// A rule in words, as basketql.use.sentences has it. A test holds the two equal.

const Z = 1.959964, ESTIMATE_ERROR = 0.1, FEW_BASKETS = 10, STRONG_LIFT = 3;

function readingOf(rule) {
  const chance = chanceOf(rule);
  return [
    headline(rule, chance.expected),
    ...verdicts(rule, chance),
    ...verdictsOnDetails(rule),
    data.pooling[rule.place],
    chance.isEstimate && "The rate in baskets of the same size is an estimate. `explain` counts it exactly in a source.",
    "Association is not cause: a season, an offer or a kind of shopper may be behind both sides.",
  ].filter(Boolean);
}

const independent = (rule) => rule.leftCount * rule.rightCount / rule.segment.baskets;

function headline(rule, expected) {
  const { lift, count } = rule, adjusted = count / expected, [left, right] = [rule.left, rule.right].map((side) => joined(side.map((item) => data.items[item])));
  let withinSizes = "";
  if (expected && Math.abs(expected / independent(rule) - 1) > 1e-9) {
    const word = adjusted < 1.5 && (adjusted - 1) * (lift - 1) < (lift - 1) ** 2 / 4 ? "but" : "and";
    withinSizes = `, ${word} ${adjusted >= 0.95 && adjusted < 9.95 ? fixed(adjusted, 1) : digits(adjusted)} times the rate in baskets of the same size`;
  }
  return `Of ${counted(rule.leftCount, "basket")} with ${left}, ${whole(count)} (${percent(rule.confidence)}) also held ${right}, ${digits(lift)} times the usual rate${withinSizes}.`;
}

function* verdicts(rule, { expected, roomLeft, isEstimate }) {
  const { lift, count, leftCount: a, rightCount: c, segment: { baskets: n } } = rule;
  const variance = independent(rule) * (n - a) * (n - c) / (n * Math.max(n - 1, 1)), neither = n - a - c + count;
  const noise = Z * Math.sqrt(variance * expected / independent(rule)) + (isEstimate ? ESTIMATE_ERROR * expected : 0);
  const attracts = count > expected + noise, repels = count < expected * roomLeft - noise;
  const isBySize = !attracts && !repels && Math.abs(count - independent(rule)) > Z * Math.sqrt(variance);
  if (Math.max(count, expected) < FEW_BASKETS) yield `There are too few baskets to trust it: only ${count} hold${count === 1 ? "s" : ""} both sides.`;
  else if (isBySize) yield "Basket size may explain it: in baskets of these sizes, chance alone gives about as many with both sides.";
  else if (!attracts && !repels) yield "The sides are together about as often as chance would have them.";
  if (rule.confidence >= 0.5 && lift < 1.2) yield `Confidence is high, but the consequent is simply popular: it is in ${percent(c / n)} of all baskets.`;
  if (repels) yield `These repel: chance would put them together in ${whole(expected * roomLeft)} baskets, not ${whole(count)}.`;
  if (lift <= STRONG_LIFT || isBySize || repels) return;
  if (count > STRONG_LIFT * expected) yield `A lift above ${STRONG_LIFT} is strong${count >= FEW_BASKETS ? "" : ", if it holds"}.`;
  if (neither >= 0.9 * n) {
    yield `Lift is ${digits(lift)} because ${percent(neither / n)} of baskets hold neither; Kulczynski is ${digits(count * (a + c) / (2 * a * c))}, and ignores those baskets.`;
  }
}

function* verdictsOnDetails(rule) {
  const [most, holds, lift, found] = ["top_customer_baskets", "holds", "holdout_lift", "folds_found"].map((name) => rule.value(name));
  if (rule.isRedundant && rule.lift > 1) yield "It is redundant: a simpler rule is at least as confident.";
  if (2 * most > rule.count) yield `It is mostly one customer, who has ${whole(most)} of its ${whole(rule.count)} baskets.`;
  if (holds !== null) {
    const withLift = lift === null ? "" : `, with a lift of ${digits(lift)}`;
    yield `${holds ? "It holds" : "It is not confirmed"} in the held-out baskets, of which ${whole(rule.value("holdout_count"))} have both sides${withLift}.`;
  }
  if (found !== null) yield `It was found in ${counted(found, "training part")}, and held in ${counted(rule.value("folds_held"), "test part")}.`;
}
