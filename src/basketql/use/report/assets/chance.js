// What chance would give a rule, as basketql.use.chance and basketql.common.size_profile have it. A test holds them equal.

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function chanceOf(rule) {
  const { left, right, count, leftCount: a, rightCount: c, segment: { baskets: n, place } } = rule;
  const { freeVariance, counts: { [place]: counts } } = data.chance;
  const share = 1 - (n - a) * (n - c) / Math.max(freeVariance * n * n - a * (n - a) - c * (n - c), 1);
  const roomLeft = freeVariance === null ? 1 : Math.max(share, 0) ** (left.length * right.length);
  const stored = rule.value("expected_count");
  if (stored !== null || ![...left, ...right].every((item) => counts?.[item])) return { expected: stored ?? a * c / n, roomLeft };
  const sides = left.length === 1 && right.length > 1 ? [right, c, left, a] : [left, a, right, c];
  return { expected: estimate(counts, count, ...sides), roomLeft, isEstimate: true };
}

function estimate(counts, both, left, leftCount, right, rightCount) {
  const x = spread(counts, left, leftCount), y = spread(counts, right, rightCount);
  const xGains = gains(spread(counts, [...left, ...right], both)), yGains = gains(y);
  return sum(counts[-1].map((baskets, size) => {
    const c = y[size] + yGains[size];
    return c > 0 ? Math.max(x[size] + xGains[size], 0) * c / Math.max(baskets + yGains[size], c) : 0;
  }));
}

function gains(baskets) {
  const leaving = baskets.map((count, size) => count * data.chance.classes[size][1]);
  return leaving.map((gone, size) => (leaving[size + 1] ?? 0) - gone);
}

function spread(counts, items, count) {
  const sizes = data.chance.classes.map(([size]) => size);
  const sharesOf = (baskets) => baskets.map((count, size) => count / (counts[-1][size] || 1));
  const byRarity = (a, b) => sum(a) - sum(b) || (a.map((count, size) => count - b[size]).find(Boolean) ?? 0);
  const [rarest, ...others] = items.map((item) => counts[item]).sort(byRarity);
  if (!others.length) return rarest;
  let found = rarest, used = sharesOf(rarest).map((share) => 1 - share);
  for (const shares of others.map(sharesOf)) {
    found = found.map((n, size) => n && n * shares[size] * Math.max(1 - used[size] * (1 - shares[size]) / sizes[size], 0));
    used = used.map((room, size) => room + 1 - shares[size]);
  }
  const fit = (baskets) => baskets.map((n, size) => n * (sizes[size] > items.length - 1));
  const byChance = fit(found), fitting = fit(rarest), total = sum(byChance);
  if (total >= count) return byChance.map((n) => n * count / (total || 1));
  return byChance.map((n, size) => n + (count - total) / (sum(fitting) || 1) * fitting[size]);
}
