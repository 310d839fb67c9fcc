{# Generated from migrations/ and basketql.store.views by `make generate`. Do not edit. #}
CREATE TABLE {{schema}}.alembic_version (
    version_num VARCHAR(32) NOT NULL
);
-- Running upgrade  -> 0001
CREATE TABLE {{schema}}.stored_runs (
    run_id INTEGER NOT NULL,
    run_uuid TEXT NOT NULL,
    name TEXT NOT NULL,
    finished_at TIMESTAMP WITHOUT TIME ZONE NOT NULL,
    source TEXT NOT NULL,
    basket_count BIGINT NOT NULL,
    item_count BIGINT NOT NULL,
    min_count BIGINT NOT NULL,
    min_confidence DOUBLE PRECISION NOT NULL,
    itemset_count BIGINT NOT NULL,
    rule_count BIGINT NOT NULL,
    settings TEXT NOT NULL,
    line_counts TEXT NOT NULL
);
CREATE TABLE {{schema}}.run_counter (
    last_run_id INTEGER NOT NULL
);
INSERT INTO {{schema}}.run_counter (last_run_id) VALUES (0);
CREATE TABLE {{schema}}.stored_items (
    run_id INTEGER NOT NULL,
    item_id INTEGER NOT NULL,
    item_key TEXT NOT NULL,
    item TEXT NOT NULL
);
CREATE TABLE {{schema}}.stored_itemsets (
    run_id INTEGER NOT NULL,
    itemset_id INTEGER NOT NULL,
    items TEXT NOT NULL,
    size INTEGER NOT NULL,
    support_count BIGINT NOT NULL,
    fingerprint BIGINT NOT NULL
);
CREATE TABLE {{schema}}.stored_itemset_items (
    run_id INTEGER NOT NULL,
    itemset_id INTEGER NOT NULL,
    item_id INTEGER NOT NULL
);
CREATE TABLE {{schema}}.stored_rules (
    run_id INTEGER NOT NULL,
    antecedent_id INTEGER NOT NULL,
    consequent_id INTEGER NOT NULL,
    support_count BIGINT NOT NULL
);
INSERT INTO {{schema}}.alembic_version (version_num) VALUES ('0001');
-- Running upgrade 0001 -> 0002
ALTER TABLE {{schema}}.stored_runs ADD COLUMN key TEXT;
ALTER TABLE {{schema}}.stored_runs ADD COLUMN since DATE;
ALTER TABLE {{schema}}.stored_runs ADD COLUMN until DATE;
ALTER TABLE {{schema}}.stored_runs ADD COLUMN first_time TIMESTAMP WITHOUT TIME ZONE;
ALTER TABLE {{schema}}.stored_runs ADD COLUMN last_time TIMESTAMP WITHOUT TIME ZONE;
ALTER TABLE {{schema}}.stored_runs ADD COLUMN holdout_basket_count BIGINT;
ALTER TABLE {{schema}}.stored_runs ADD COLUMN basket_sizes TEXT;
ALTER TABLE {{schema}}.stored_runs ADD COLUMN is_targeted BOOLEAN DEFAULT false;
ALTER TABLE {{schema}}.stored_runs ADD COLUMN is_cut_short BOOLEAN DEFAULT false;
ALTER TABLE {{schema}}.stored_itemsets ADD COLUMN segment_id INTEGER DEFAULT 0;
UPDATE {{schema}}.stored_runs SET is_cut_short = true
            WHERE settings NOT LIKE '%"max_length": null%';
CREATE TABLE {{schema}}.stored_tested_rules (
    run_id INTEGER NOT NULL,
    antecedent_id INTEGER NOT NULL,
    consequent_id INTEGER NOT NULL,
    support_count BIGINT NOT NULL,
    p_value DOUBLE PRECISION,
    improvement DOUBLE PRECISION
);
CREATE TABLE {{schema}}.stored_detailed_rules (
    run_id INTEGER NOT NULL,
    antecedent_id INTEGER NOT NULL,
    consequent_id INTEGER NOT NULL,
    support_count BIGINT NOT NULL,
    p_value DOUBLE PRECISION,
    improvement DOUBLE PRECISION,
    customer_count BIGINT,
    top_customer_baskets BIGINT,
    holdout_count BIGINT,
    holdout_confidence DOUBLE PRECISION,
    holdout_lift DOUBLE PRECISION,
    holds BOOLEAN,
    folds_found INTEGER,
    folds_held INTEGER,
    revenue DOUBLE PRECISION,
    opportunity DOUBLE PRECISION
);
CREATE TABLE {{schema}}.stored_segments (
    run_id INTEGER NOT NULL,
    segment_id INTEGER NOT NULL,
    segment TEXT NOT NULL,
    basket_count BIGINT NOT NULL,
    item_count BIGINT NOT NULL,
    min_count BIGINT NOT NULL,
    itemset_count BIGINT NOT NULL,
    rule_count BIGINT NOT NULL
);
CREATE TABLE {{schema}}.stored_borders (
    run_id INTEGER NOT NULL,
    itemset_id INTEGER NOT NULL,
    superset_count BIGINT NOT NULL
);
CREATE TABLE {{schema}}.stored_ancestors (
    run_id INTEGER NOT NULL,
    item_key TEXT NOT NULL,
    ancestor_key TEXT NOT NULL
);
CREATE TABLE {{schema}}.stored_exclusions (
    run_id INTEGER NOT NULL,
    item_a_key TEXT NOT NULL,
    item_a TEXT NOT NULL,
    item_a_count BIGINT NOT NULL,
    item_b_key TEXT NOT NULL,
    item_b TEXT NOT NULL,
    item_b_count BIGINT NOT NULL,
    support_count BIGINT NOT NULL,
    p_value DOUBLE PRECISION NOT NULL
);
CREATE TABLE {{schema}}.stored_top_pairs (
    run_id INTEGER NOT NULL,
    item_a_key TEXT NOT NULL,
    item_a TEXT NOT NULL,
    item_a_count BIGINT NOT NULL,
    item_b_key TEXT NOT NULL,
    item_b TEXT NOT NULL,
    item_b_count BIGINT NOT NULL,
    support_count BIGINT NOT NULL
);
CREATE TABLE {{schema}}.stored_recommendations (
    run_id INTEGER NOT NULL,
    basket_id TEXT NOT NULL,
    rank INTEGER NOT NULL,
    item_key TEXT NOT NULL,
    item TEXT NOT NULL,
    rule_id BIGINT NOT NULL,
    confidence DOUBLE PRECISION NOT NULL,
    lift DOUBLE PRECISION NOT NULL
);
UPDATE {{schema}}.alembic_version SET version_num='0002' WHERE {{schema}}.alembic_version.version_num = '0001';
-- Running upgrade 0002 -> 0003
UPDATE {{schema}}.alembic_version SET version_num='0003' WHERE {{schema}}.alembic_version.version_num = '0002';
-- Running upgrade 0003 -> 0004
ALTER TABLE {{schema}}.stored_runs ADD COLUMN size_classes TEXT;
ALTER TABLE {{schema}}.stored_tested_rules ADD COLUMN expected_count DOUBLE PRECISION;
ALTER TABLE {{schema}}.stored_tested_rules ADD COLUMN adjusted_p_value DOUBLE PRECISION;
ALTER TABLE {{schema}}.stored_detailed_rules ADD COLUMN expected_count DOUBLE PRECISION;
ALTER TABLE {{schema}}.stored_detailed_rules ADD COLUMN adjusted_p_value DOUBLE PRECISION;
ALTER TABLE {{schema}}.stored_detailed_rules ADD COLUMN holdout_adjusted_lift DOUBLE PRECISION;
ALTER TABLE {{schema}}.stored_exclusions ADD COLUMN expected_count DOUBLE PRECISION;
ALTER TABLE {{schema}}.stored_exclusions ADD COLUMN adjusted_p_value DOUBLE PRECISION;
ALTER TABLE {{schema}}.stored_exclusions ADD COLUMN shared_category TEXT;
CREATE TABLE {{schema}}.stored_item_sizes (
    run_id INTEGER NOT NULL,
    segment_id INTEGER NOT NULL,
    item_key TEXT,
    counts TEXT NOT NULL
);
CREATE TABLE {{schema}}.stored_findings (
    run_id INTEGER NOT NULL,
    segment_id INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    rule_id BIGINT NOT NULL,
    sentence TEXT NOT NULL,
    antecedent TEXT NOT NULL,
    consequent TEXT NOT NULL,
    related_items TEXT,
    support_count BIGINT NOT NULL,
    support DOUBLE PRECISION NOT NULL,
    confidence DOUBLE PRECISION NOT NULL,
    lift DOUBLE PRECISION NOT NULL
);
UPDATE {{schema}}.alembic_version SET version_num='0004' WHERE {{schema}}.alembic_version.version_num = '0003';
-- Running upgrade 0004 -> 0005
CREATE TABLE {{schema}}.stored_companions (
    run_id INTEGER NOT NULL,
    item_key TEXT NOT NULL,
    item TEXT NOT NULL,
    rank INTEGER NOT NULL,
    companion_key TEXT NOT NULL,
    companion TEXT NOT NULL,
    support_count BIGINT NOT NULL,
    confidence DOUBLE PRECISION NOT NULL,
    lift DOUBLE PRECISION NOT NULL,
    basis TEXT NOT NULL,
    item_count BIGINT NOT NULL
);
CREATE TABLE {{schema}}.stored_contrasts (
    run_id INTEGER NOT NULL,
    rank INTEGER NOT NULL,
    segment TEXT NOT NULL,
    kind TEXT NOT NULL,
    items TEXT NOT NULL,
    antecedent TEXT,
    consequent TEXT,
    direction TEXT NOT NULL,
    rate DOUBLE PRECISION NOT NULL,
    rest_rate DOUBLE PRECISION NOT NULL,
    ratio DOUBLE PRECISION,
    support_count BIGINT NOT NULL,
    basket_count BIGINT NOT NULL,
    expected_count DOUBLE PRECISION NOT NULL,
    adjusted_p_value DOUBLE PRECISION NOT NULL,
    item_key TEXT NOT NULL,
    rule_key TEXT,
    first_item TEXT,
    second_item TEXT
);
ALTER TABLE {{schema}}.stored_segments ADD COLUMN contrast_count BIGINT;
ALTER TABLE {{schema}}.stored_recommendations ALTER COLUMN rule_id DROP NOT NULL;
ALTER TABLE {{schema}}.stored_recommendations ADD COLUMN antecedent TEXT;
ALTER TABLE {{schema}}.stored_recommendations ADD COLUMN basis TEXT DEFAULT 'rule';
UPDATE {{schema}}.alembic_version SET version_num='0005' WHERE {{schema}}.alembic_version.version_num = '0004';
-- Running upgrade 0005 -> 0006
UPDATE {{schema}}.alembic_version SET version_num='0006' WHERE {{schema}}.alembic_version.version_num = '0005';
CREATE VIEW {{schema}}.runs AS
SELECT stored_runs.run_id, stored_runs.run_uuid, stored_runs.name, stored_runs.finished_at, stored_runs.source, stored_runs.basket_count, stored_runs.item_count, stored_runs.min_count, stored_runs.min_confidence, stored_runs.itemset_count, stored_runs.rule_count, stored_runs.settings, stored_runs.line_counts, stored_runs.key, stored_runs.since, stored_runs.until, stored_runs.first_time, stored_runs.last_time, stored_runs.holdout_basket_count, stored_runs.basket_sizes, stored_runs.is_targeted, stored_runs.is_cut_short, stored_runs.size_classes
FROM stored_runs;
CREATE VIEW {{schema}}.stored_itemset_rows AS
SELECT stored_itemsets.run_id, s.segment, stored_itemsets.itemset_id, stored_itemsets.items, stored_itemsets.size, stored_itemsets.support_count, CAST(stored_itemsets.support_count AS DOUBLE PRECISION) / CAST(s.basket_count AS DOUBLE PRECISION) AS support
FROM stored_itemsets JOIN (SELECT stored_runs.run_id AS run_id, 0 AS segment_id, CAST(NULL AS TEXT) AS segment, stored_runs.basket_count AS basket_count
FROM stored_runs UNION ALL SELECT stored_segments.run_id AS run_id, stored_segments.segment_id AS segment_id, stored_segments.segment AS segment, stored_segments.basket_count AS basket_count
FROM stored_segments) AS s ON stored_itemsets.run_id = s.run_id AND stored_itemsets.segment_id = s.segment_id;
CREATE VIEW {{schema}}.stored_rule_rows AS
SELECT counted.run_id, counted.segment, counted.rule_id, counted.rule_key, counted.antecedent, counted.consequent, counted.antecedent_size, counted.consequent_size, counted.support_count, counted.antecedent_count, counted.consequent_count, ac / n AS support, ac / nullif(a, 0) AS confidence, (ac * n) / nullif(a * c, 0) AS lift, a / n AS coverage, (ac * n - a * c) / (n * n) AS leverage, a * (n - c) / nullif(n * (a - ac), 0) AS conviction, (ac * n - a * c) / nullif(a * n, 0) AS added_value, (ac * n - a * c) / nullif(a * (n - c), 0) AS certainty, (ac * n - a * c) / nullif(greatest(ac * (n - a), a * (c - ac)), 0) AS zhang, ac * (n - a - c + ac) / nullif((a - ac) * (c - ac), 0) AS odds_ratio, (ac * n - a * c) / nullif(ac * (n - a - c + ac) + (a - ac) * (c - ac), 0) AS yules_q, ac * (n - a) / nullif(a * (c - ac), 0) AS relative_risk, (ac * n - a * c) / sqrt(nullif(a * c * (n - a) * (n - c), 0)) AS phi, n * (ac * n - a * c) * (ac * n - a * c) / nullif(a * c * (n - a) * (n - c), 0) AS chi_squared, greatest(coalesce((ac) * ln(nullif(ac, 0) * n / nullif((a) * (c), 0)), 0) + coalesce((a - ac) * ln(nullif(a - ac, 0) * n / nullif((a) * (n - c), 0)), 0) + coalesce((c - ac) * ln(nullif(c - ac, 0) * n / nullif((n - a) * (c), 0)), 0) + coalesce((n - a - c + ac) * ln(nullif(n - a - c + ac, 0) * n / nullif((n - a) * (n - c), 0)), 0), 0) / (n * 0.6931471805599453) AS mutual_information, ac / nullif(a + c - ac, 0) AS jaccard, ac / sqrt(nullif(a * c, 0)) AS cosine, ac * (a + c) / nullif(2 * a * c, 0) AS kulczynski, ac / nullif(greatest(a, c), 0) AS all_confidence, ac / nullif(least(a, c), 0) AS max_confidence, abs(a - c) / nullif(a + c - ac, 0) AS imbalance, CAST(n - a - c + ac AS BIGINT) AS null_count, counted.p_value, counted.improvement, counted.customer_count, counted.top_customer_baskets, counted.holdout_count, counted.holdout_confidence, counted.holdout_lift, counted.holds, counted.folds_found, counted.folds_held, counted.revenue, counted.opportunity, counted.expected_count, counted.adjusted_lift, counted.adjusted_p_value, counted.holdout_adjusted_lift
FROM (SELECT joined.run_id AS run_id, joined.segment AS segment, joined.rule_id AS rule_id, joined.rule_key AS rule_key, joined.antecedent AS antecedent, joined.consequent AS consequent, joined.antecedent_size AS antecedent_size, joined.consequent_size AS consequent_size, joined.support_count AS support_count, joined.antecedent_count AS antecedent_count, joined.consequent_count AS consequent_count, joined.p_value AS p_value, joined.improvement AS improvement, joined.customer_count AS customer_count, joined.top_customer_baskets AS top_customer_baskets, joined.holdout_count AS holdout_count, joined.holdout_confidence AS holdout_confidence, joined.holdout_lift AS holdout_lift, joined.holds AS holds, joined.folds_found AS folds_found, joined.folds_held AS folds_held, joined.revenue AS revenue, joined.opportunity AS opportunity, joined.expected_count AS expected_count, joined.support_count / nullif(joined.expected_count, 0) AS adjusted_lift, joined.adjusted_p_value AS adjusted_p_value, joined.holdout_adjusted_lift AS holdout_adjusted_lift, CAST(support_count AS DOUBLE PRECISION) AS ac, CAST(antecedent_count AS DOUBLE PRECISION) AS a, CAST(consequent_count AS DOUBLE PRECISION) AS c, CAST(basket_count AS DOUBLE PRECISION) AS n
FROM (SELECT r.run_id AS run_id, r.antecedent_id AS antecedent_id, r.consequent_id AS consequent_id, r.support_count AS support_count, r.p_value AS p_value, r.improvement AS improvement, r.customer_count AS customer_count, r.top_customer_baskets AS top_customer_baskets, r.holdout_count AS holdout_count, r.holdout_confidence AS holdout_confidence, r.holdout_lift AS holdout_lift, r.holds AS holds, r.folds_found AS folds_found, r.folds_held AS folds_held, r.revenue AS revenue, r.opportunity AS opportunity, r.expected_count AS expected_count, r.adjusted_p_value AS adjusted_p_value, r.holdout_adjusted_lift AS holdout_adjusted_lift, CAST(r.antecedent_id AS BIGINT) * 100000000 + r.consequent_id AS rule_id, to_hex((CAST(x.fingerprint | (1::BIGINT << 62) AS HUGEINT) << 64) | y.fingerprint) AS rule_key, x.items AS antecedent, y.items AS consequent, x.size AS antecedent_size, y.size AS consequent_size, x.support_count AS antecedent_count, y.support_count AS consequent_count, s.segment AS segment, s.basket_count AS basket_count
FROM (SELECT stored_detailed_rules.run_id AS run_id, stored_detailed_rules.antecedent_id AS antecedent_id, stored_detailed_rules.consequent_id AS consequent_id, stored_detailed_rules.support_count AS support_count, stored_detailed_rules.p_value AS p_value, stored_detailed_rules.improvement AS improvement, stored_detailed_rules.customer_count AS customer_count, stored_detailed_rules.top_customer_baskets AS top_customer_baskets, stored_detailed_rules.holdout_count AS holdout_count, stored_detailed_rules.holdout_confidence AS holdout_confidence, stored_detailed_rules.holdout_lift AS holdout_lift, stored_detailed_rules.holds AS holds, stored_detailed_rules.folds_found AS folds_found, stored_detailed_rules.folds_held AS folds_held, stored_detailed_rules.revenue AS revenue, stored_detailed_rules.opportunity AS opportunity, stored_detailed_rules.expected_count AS expected_count, stored_detailed_rules.adjusted_p_value AS adjusted_p_value, stored_detailed_rules.holdout_adjusted_lift AS holdout_adjusted_lift
FROM stored_detailed_rules UNION ALL SELECT stored_tested_rules.run_id AS run_id, stored_tested_rules.antecedent_id AS antecedent_id, stored_tested_rules.consequent_id AS consequent_id, stored_tested_rules.support_count AS support_count, stored_tested_rules.p_value AS p_value, stored_tested_rules.improvement AS improvement, CAST(NULL AS BIGINT) AS customer_count, CAST(NULL AS BIGINT) AS top_customer_baskets, CAST(NULL AS BIGINT) AS holdout_count, CAST(NULL AS DOUBLE) AS holdout_confidence, CAST(NULL AS DOUBLE) AS holdout_lift, CAST(NULL AS BOOLEAN) AS holds, CAST(NULL AS INTEGER) AS folds_found, CAST(NULL AS INTEGER) AS folds_held, CAST(NULL AS DOUBLE) AS revenue, CAST(NULL AS DOUBLE) AS opportunity, stored_tested_rules.expected_count AS expected_count, stored_tested_rules.adjusted_p_value AS adjusted_p_value, CAST(NULL AS DOUBLE) AS holdout_adjusted_lift
FROM stored_tested_rules UNION ALL SELECT stored_rules.run_id AS run_id, stored_rules.antecedent_id AS antecedent_id, stored_rules.consequent_id AS consequent_id, stored_rules.support_count AS support_count, CAST(NULL AS DOUBLE) AS p_value, CAST(NULL AS DOUBLE) AS improvement, CAST(NULL AS BIGINT) AS customer_count, CAST(NULL AS BIGINT) AS top_customer_baskets, CAST(NULL AS BIGINT) AS holdout_count, CAST(NULL AS DOUBLE) AS holdout_confidence, CAST(NULL AS DOUBLE) AS holdout_lift, CAST(NULL AS BOOLEAN) AS holds, CAST(NULL AS INTEGER) AS folds_found, CAST(NULL AS INTEGER) AS folds_held, CAST(NULL AS DOUBLE) AS revenue, CAST(NULL AS DOUBLE) AS opportunity, CAST(NULL AS DOUBLE) AS expected_count, CAST(NULL AS DOUBLE) AS adjusted_p_value, CAST(NULL AS DOUBLE) AS holdout_adjusted_lift
FROM stored_rules) AS r JOIN stored_itemsets AS x ON r.run_id = x.run_id AND r.antecedent_id = x.itemset_id JOIN stored_itemsets AS y ON r.run_id = y.run_id AND r.consequent_id = y.itemset_id JOIN (SELECT stored_runs.run_id AS run_id, 0 AS segment_id, CAST(NULL AS TEXT) AS segment, stored_runs.basket_count AS basket_count
FROM stored_runs UNION ALL SELECT stored_segments.run_id AS run_id, stored_segments.segment_id AS segment_id, stored_segments.segment AS segment, stored_segments.basket_count AS basket_count
FROM stored_segments) AS s ON y.run_id = s.run_id AND y.segment_id = s.segment_id) AS joined) AS counted;
CREATE VIEW {{schema}}.itemsets AS
SELECT stored_itemset_rows.run_id, stored_itemset_rows.itemset_id, stored_itemset_rows.items, stored_itemset_rows.size, stored_itemset_rows.support_count, stored_itemset_rows.support
FROM stored_itemset_rows
WHERE stored_itemset_rows.segment IS NULL;
CREATE VIEW {{schema}}.latest_itemsets AS
SELECT newest.name, stored_itemset_rows.run_id, stored_itemset_rows.itemset_id, stored_itemset_rows.items, stored_itemset_rows.size, stored_itemset_rows.support_count, stored_itemset_rows.support
FROM stored_itemset_rows JOIN (SELECT ordered.name AS name, ordered.run_id AS run_id, row_number() OVER (PARTITION BY ordered.name ORDER BY ordered.place DESC, ordered.run_id DESC) AS age
FROM (SELECT stored_runs.run_id AS run_id, stored_runs.name AS name, coalesce(regexp_replace(regexp_replace(regexp_replace(stored_runs.key, '([0-9]+)', '000000000000000000000000000000\1', 'g'), '0*([0-9]{30})', '\1', 'g'), '([0-9])T([0-9])', '\1 \2', 'g') COLLATE "C", max(regexp_replace(regexp_replace(regexp_replace(stored_runs.key, '([0-9]+)', '000000000000000000000000000000\1', 'g'), '0*([0-9]{30})', '\1', 'g'), '([0-9])T([0-9])', '\1 \2', 'g') COLLATE "C") OVER (PARTITION BY stored_runs.name ORDER BY stored_runs.run_id ASC), '') AS place
FROM stored_runs) AS ordered) AS newest ON newest.run_id = stored_itemset_rows.run_id AND newest.age = 1
WHERE stored_itemset_rows.segment IS NULL;
CREATE VIEW {{schema}}.itemset_items AS
SELECT stored_itemset_items.run_id, stored_itemset_items.itemset_id, stored_items.item_key, stored_items.item
FROM stored_itemset_items JOIN stored_items ON stored_itemset_items.run_id = stored_items.run_id AND stored_itemset_items.item_id = stored_items.item_id;
CREATE VIEW {{schema}}.rules AS
SELECT stored_rule_rows.run_id, stored_rule_rows.rule_id, stored_rule_rows.rule_key, stored_rule_rows.antecedent, stored_rule_rows.consequent, stored_rule_rows.antecedent_size, stored_rule_rows.consequent_size, stored_rule_rows.support_count, stored_rule_rows.antecedent_count, stored_rule_rows.consequent_count, stored_rule_rows.support, stored_rule_rows.confidence, stored_rule_rows.lift, stored_rule_rows.coverage, stored_rule_rows.leverage, stored_rule_rows.conviction, stored_rule_rows.added_value, stored_rule_rows.certainty, stored_rule_rows.zhang, stored_rule_rows.odds_ratio, stored_rule_rows.yules_q, stored_rule_rows.relative_risk, stored_rule_rows.phi, stored_rule_rows.chi_squared, stored_rule_rows.mutual_information, stored_rule_rows.jaccard, stored_rule_rows.cosine, stored_rule_rows.kulczynski, stored_rule_rows.all_confidence, stored_rule_rows.max_confidence, stored_rule_rows.imbalance, stored_rule_rows.null_count, stored_rule_rows.p_value, stored_rule_rows.improvement, stored_rule_rows.customer_count, stored_rule_rows.top_customer_baskets, stored_rule_rows.holdout_count, stored_rule_rows.holdout_confidence, stored_rule_rows.holdout_lift, stored_rule_rows.holds, stored_rule_rows.folds_found, stored_rule_rows.folds_held, stored_rule_rows.revenue, stored_rule_rows.opportunity, stored_rule_rows.expected_count, stored_rule_rows.adjusted_lift, stored_rule_rows.adjusted_p_value, stored_rule_rows.holdout_adjusted_lift
FROM stored_rule_rows
WHERE stored_rule_rows.segment IS NULL;
CREATE VIEW {{schema}}.latest_rules AS
SELECT newest.name, stored_rule_rows.run_id, stored_rule_rows.rule_id, stored_rule_rows.rule_key, stored_rule_rows.antecedent, stored_rule_rows.consequent, stored_rule_rows.antecedent_size, stored_rule_rows.consequent_size, stored_rule_rows.support_count, stored_rule_rows.antecedent_count, stored_rule_rows.consequent_count, stored_rule_rows.support, stored_rule_rows.confidence, stored_rule_rows.lift, stored_rule_rows.coverage, stored_rule_rows.leverage, stored_rule_rows.conviction, stored_rule_rows.added_value, stored_rule_rows.certainty, stored_rule_rows.zhang, stored_rule_rows.odds_ratio, stored_rule_rows.yules_q, stored_rule_rows.relative_risk, stored_rule_rows.phi, stored_rule_rows.chi_squared, stored_rule_rows.mutual_information, stored_rule_rows.jaccard, stored_rule_rows.cosine, stored_rule_rows.kulczynski, stored_rule_rows.all_confidence, stored_rule_rows.max_confidence, stored_rule_rows.imbalance, stored_rule_rows.null_count, stored_rule_rows.p_value, stored_rule_rows.improvement, stored_rule_rows.customer_count, stored_rule_rows.top_customer_baskets, stored_rule_rows.holdout_count, stored_rule_rows.holdout_confidence, stored_rule_rows.holdout_lift, stored_rule_rows.holds, stored_rule_rows.folds_found, stored_rule_rows.folds_held, stored_rule_rows.revenue, stored_rule_rows.opportunity, stored_rule_rows.expected_count, stored_rule_rows.adjusted_lift, stored_rule_rows.adjusted_p_value, stored_rule_rows.holdout_adjusted_lift
FROM stored_rule_rows JOIN (SELECT ordered.name AS name, ordered.run_id AS run_id, row_number() OVER (PARTITION BY ordered.name ORDER BY ordered.place DESC, ordered.run_id DESC) AS age
FROM (SELECT stored_runs.run_id AS run_id, stored_runs.name AS name, coalesce(regexp_replace(regexp_replace(regexp_replace(stored_runs.key, '([0-9]+)', '000000000000000000000000000000\1', 'g'), '0*([0-9]{30})', '\1', 'g'), '([0-9])T([0-9])', '\1 \2', 'g') COLLATE "C", max(regexp_replace(regexp_replace(regexp_replace(stored_runs.key, '([0-9]+)', '000000000000000000000000000000\1', 'g'), '0*([0-9]{30})', '\1', 'g'), '([0-9])T([0-9])', '\1 \2', 'g') COLLATE "C") OVER (PARTITION BY stored_runs.name ORDER BY stored_runs.run_id ASC), '') AS place
FROM stored_runs) AS ordered) AS newest ON newest.run_id = stored_rule_rows.run_id AND newest.age = 1
WHERE stored_rule_rows.segment IS NULL;
CREATE VIEW {{schema}}.rule_items AS
SELECT sides.run_id, sides.rule_id, sides.side, member.item_key, member.item
FROM (SELECT stored_detailed_rules.run_id AS run_id, CAST(stored_detailed_rules.antecedent_id AS BIGINT) * 100000000 + stored_detailed_rules.consequent_id AS rule_id, 'antecedent' AS side, stored_detailed_rules.antecedent_id AS id
FROM stored_detailed_rules UNION ALL SELECT stored_tested_rules.run_id AS run_id, CAST(stored_tested_rules.antecedent_id AS BIGINT) * 100000000 + stored_tested_rules.consequent_id AS rule_id, 'antecedent' AS side, stored_tested_rules.antecedent_id AS id
FROM stored_tested_rules UNION ALL SELECT stored_rules.run_id AS run_id, CAST(stored_rules.antecedent_id AS BIGINT) * 100000000 + stored_rules.consequent_id AS rule_id, 'antecedent' AS side, stored_rules.antecedent_id AS id
FROM stored_rules UNION ALL SELECT stored_detailed_rules.run_id AS run_id, CAST(stored_detailed_rules.antecedent_id AS BIGINT) * 100000000 + stored_detailed_rules.consequent_id AS rule_id, 'consequent' AS side, stored_detailed_rules.consequent_id AS id
FROM stored_detailed_rules UNION ALL SELECT stored_tested_rules.run_id AS run_id, CAST(stored_tested_rules.antecedent_id AS BIGINT) * 100000000 + stored_tested_rules.consequent_id AS rule_id, 'consequent' AS side, stored_tested_rules.consequent_id AS id
FROM stored_tested_rules UNION ALL SELECT stored_rules.run_id AS run_id, CAST(stored_rules.antecedent_id AS BIGINT) * 100000000 + stored_rules.consequent_id AS rule_id, 'consequent' AS side, stored_rules.consequent_id AS id
FROM stored_rules) AS sides JOIN (SELECT stored_itemset_items.run_id AS run_id, stored_itemset_items.itemset_id AS itemset_id, stored_items.item_key AS item_key, stored_items.item AS item
FROM stored_itemset_items JOIN stored_items ON stored_itemset_items.run_id = stored_items.run_id AND stored_itemset_items.item_id = stored_items.item_id) AS member ON sides.run_id = member.run_id AND sides.id = member.itemset_id;
CREATE VIEW {{schema}}.rule_history AS
SELECT stored_rule_rows.rule_key, stored_runs.name, stored_runs.run_id, stored_runs.key, stored_runs.finished_at, stored_runs.since, stored_runs.until, stored_runs.basket_count, stored_rule_rows.rule_id, stored_rule_rows.antecedent, stored_rule_rows.consequent, stored_rule_rows.support_count, stored_rule_rows.support, stored_rule_rows.confidence, stored_rule_rows.lift
FROM stored_rule_rows JOIN stored_runs ON stored_runs.run_id = stored_rule_rows.run_id
WHERE stored_rule_rows.segment IS NULL;
CREATE VIEW {{schema}}.segments AS
SELECT stored_segments.run_id, stored_segments.segment, stored_segments.basket_count, stored_segments.item_count, stored_segments.min_count, stored_segments.itemset_count, stored_segments.rule_count, stored_segments.contrast_count
FROM stored_segments;
CREATE VIEW {{schema}}.segment_itemsets AS
SELECT stored_itemset_rows.run_id, stored_itemset_rows.segment, stored_itemset_rows.itemset_id, stored_itemset_rows.items, stored_itemset_rows.size, stored_itemset_rows.support_count, stored_itemset_rows.support
FROM stored_itemset_rows
WHERE stored_itemset_rows.segment IS NOT NULL;
CREATE VIEW {{schema}}.latest_segment_itemsets AS
SELECT newest.name, stored_itemset_rows.run_id, stored_itemset_rows.segment, stored_itemset_rows.itemset_id, stored_itemset_rows.items, stored_itemset_rows.size, stored_itemset_rows.support_count, stored_itemset_rows.support
FROM stored_itemset_rows JOIN (SELECT ordered.name AS name, ordered.run_id AS run_id, row_number() OVER (PARTITION BY ordered.name ORDER BY ordered.place DESC, ordered.run_id DESC) AS age
FROM (SELECT stored_runs.run_id AS run_id, stored_runs.name AS name, coalesce(regexp_replace(regexp_replace(regexp_replace(stored_runs.key, '([0-9]+)', '000000000000000000000000000000\1', 'g'), '0*([0-9]{30})', '\1', 'g'), '([0-9])T([0-9])', '\1 \2', 'g') COLLATE "C", max(regexp_replace(regexp_replace(regexp_replace(stored_runs.key, '([0-9]+)', '000000000000000000000000000000\1', 'g'), '0*([0-9]{30})', '\1', 'g'), '([0-9])T([0-9])', '\1 \2', 'g') COLLATE "C") OVER (PARTITION BY stored_runs.name ORDER BY stored_runs.run_id ASC), '') AS place
FROM stored_runs) AS ordered) AS newest ON newest.run_id = stored_itemset_rows.run_id AND newest.age = 1
WHERE stored_itemset_rows.segment IS NOT NULL;
CREATE VIEW {{schema}}.segment_rules AS
SELECT stored_rule_rows.run_id, stored_rule_rows.segment, stored_rule_rows.rule_id, stored_rule_rows.rule_key, stored_rule_rows.antecedent, stored_rule_rows.consequent, stored_rule_rows.antecedent_size, stored_rule_rows.consequent_size, stored_rule_rows.support_count, stored_rule_rows.antecedent_count, stored_rule_rows.consequent_count, stored_rule_rows.support, stored_rule_rows.confidence, stored_rule_rows.lift, stored_rule_rows.coverage, stored_rule_rows.leverage, stored_rule_rows.conviction, stored_rule_rows.added_value, stored_rule_rows.certainty, stored_rule_rows.zhang, stored_rule_rows.odds_ratio, stored_rule_rows.yules_q, stored_rule_rows.relative_risk, stored_rule_rows.phi, stored_rule_rows.chi_squared, stored_rule_rows.mutual_information, stored_rule_rows.jaccard, stored_rule_rows.cosine, stored_rule_rows.kulczynski, stored_rule_rows.all_confidence, stored_rule_rows.max_confidence, stored_rule_rows.imbalance, stored_rule_rows.null_count, stored_rule_rows.p_value, stored_rule_rows.improvement, stored_rule_rows.customer_count, stored_rule_rows.top_customer_baskets, stored_rule_rows.holdout_count, stored_rule_rows.holdout_confidence, stored_rule_rows.holdout_lift, stored_rule_rows.holds, stored_rule_rows.folds_found, stored_rule_rows.folds_held, stored_rule_rows.revenue, stored_rule_rows.opportunity, stored_rule_rows.expected_count, stored_rule_rows.adjusted_lift, stored_rule_rows.adjusted_p_value, stored_rule_rows.holdout_adjusted_lift
FROM stored_rule_rows
WHERE stored_rule_rows.segment IS NOT NULL;
CREATE VIEW {{schema}}.latest_segment_rules AS
SELECT newest.name, stored_rule_rows.run_id, stored_rule_rows.segment, stored_rule_rows.rule_id, stored_rule_rows.rule_key, stored_rule_rows.antecedent, stored_rule_rows.consequent, stored_rule_rows.antecedent_size, stored_rule_rows.consequent_size, stored_rule_rows.support_count, stored_rule_rows.antecedent_count, stored_rule_rows.consequent_count, stored_rule_rows.support, stored_rule_rows.confidence, stored_rule_rows.lift, stored_rule_rows.coverage, stored_rule_rows.leverage, stored_rule_rows.conviction, stored_rule_rows.added_value, stored_rule_rows.certainty, stored_rule_rows.zhang, stored_rule_rows.odds_ratio, stored_rule_rows.yules_q, stored_rule_rows.relative_risk, stored_rule_rows.phi, stored_rule_rows.chi_squared, stored_rule_rows.mutual_information, stored_rule_rows.jaccard, stored_rule_rows.cosine, stored_rule_rows.kulczynski, stored_rule_rows.all_confidence, stored_rule_rows.max_confidence, stored_rule_rows.imbalance, stored_rule_rows.null_count, stored_rule_rows.p_value, stored_rule_rows.improvement, stored_rule_rows.customer_count, stored_rule_rows.top_customer_baskets, stored_rule_rows.holdout_count, stored_rule_rows.holdout_confidence, stored_rule_rows.holdout_lift, stored_rule_rows.holds, stored_rule_rows.folds_found, stored_rule_rows.folds_held, stored_rule_rows.revenue, stored_rule_rows.opportunity, stored_rule_rows.expected_count, stored_rule_rows.adjusted_lift, stored_rule_rows.adjusted_p_value, stored_rule_rows.holdout_adjusted_lift
FROM stored_rule_rows JOIN (SELECT ordered.name AS name, ordered.run_id AS run_id, row_number() OVER (PARTITION BY ordered.name ORDER BY ordered.place DESC, ordered.run_id DESC) AS age
FROM (SELECT stored_runs.run_id AS run_id, stored_runs.name AS name, coalesce(regexp_replace(regexp_replace(regexp_replace(stored_runs.key, '([0-9]+)', '000000000000000000000000000000\1', 'g'), '0*([0-9]{30})', '\1', 'g'), '([0-9])T([0-9])', '\1 \2', 'g') COLLATE "C", max(regexp_replace(regexp_replace(regexp_replace(stored_runs.key, '([0-9]+)', '000000000000000000000000000000\1', 'g'), '0*([0-9]{30})', '\1', 'g'), '([0-9])T([0-9])', '\1 \2', 'g') COLLATE "C") OVER (PARTITION BY stored_runs.name ORDER BY stored_runs.run_id ASC), '') AS place
FROM stored_runs) AS ordered) AS newest ON newest.run_id = stored_rule_rows.run_id AND newest.age = 1
WHERE stored_rule_rows.segment IS NOT NULL;
CREATE VIEW {{schema}}.exclusions AS
SELECT stored_exclusions.run_id, stored_exclusions.item_a, stored_exclusions.item_b, stored_exclusions.support_count, coalesce(expected_count, CAST(item_a_count AS DOUBLE PRECISION) * CAST(item_b_count AS DOUBLE PRECISION) / CAST(basket_count AS DOUBLE PRECISION)) AS expected_count, (CAST(support_count AS DOUBLE PRECISION) * CAST(basket_count AS DOUBLE PRECISION)) / nullif(CAST(item_a_count AS DOUBLE PRECISION) * CAST(item_b_count AS DOUBLE PRECISION), 0) AS lift, stored_exclusions.p_value, stored_exclusions.item_a_key, stored_exclusions.item_b_key, stored_exclusions.item_a_count, stored_exclusions.item_b_count, stored_exclusions.support_count / nullif(stored_exclusions.expected_count, 0) AS adjusted_lift, stored_exclusions.adjusted_p_value, stored_exclusions.shared_category
FROM stored_exclusions JOIN stored_runs ON stored_runs.run_id = stored_exclusions.run_id;
CREATE VIEW {{schema}}.stored_finding_rows AS
SELECT stored_findings.run_id, s.segment, stored_findings.rank, stored_findings.rule_id, stored_findings.sentence, stored_findings.antecedent, stored_findings.consequent, stored_findings.related_items, stored_findings.support_count, stored_findings.support, stored_findings.confidence, stored_findings.lift
FROM stored_findings JOIN (SELECT stored_runs.run_id AS run_id, 0 AS segment_id, CAST(NULL AS TEXT) AS segment, stored_runs.basket_count AS basket_count
FROM stored_runs UNION ALL SELECT stored_segments.run_id AS run_id, stored_segments.segment_id AS segment_id, stored_segments.segment AS segment, stored_segments.basket_count AS basket_count
FROM stored_segments) AS s ON stored_findings.run_id = s.run_id AND stored_findings.segment_id = s.segment_id;
CREATE VIEW {{schema}}.findings AS
SELECT stored_finding_rows.run_id, stored_finding_rows.rank, stored_finding_rows.rule_id, stored_finding_rows.sentence, stored_finding_rows.antecedent, stored_finding_rows.consequent, stored_finding_rows.related_items, stored_finding_rows.support_count, stored_finding_rows.support, stored_finding_rows.confidence, stored_finding_rows.lift
FROM stored_finding_rows
WHERE stored_finding_rows.segment IS NULL;
CREATE VIEW {{schema}}.latest_findings AS
SELECT newest.name, stored_finding_rows.run_id, stored_finding_rows.rank, stored_finding_rows.rule_id, stored_finding_rows.sentence, stored_finding_rows.antecedent, stored_finding_rows.consequent, stored_finding_rows.related_items, stored_finding_rows.support_count, stored_finding_rows.support, stored_finding_rows.confidence, stored_finding_rows.lift
FROM stored_finding_rows JOIN (SELECT ordered.name AS name, ordered.run_id AS run_id, row_number() OVER (PARTITION BY ordered.name ORDER BY ordered.place DESC, ordered.run_id DESC) AS age
FROM (SELECT stored_runs.run_id AS run_id, stored_runs.name AS name, coalesce(regexp_replace(regexp_replace(regexp_replace(stored_runs.key, '([0-9]+)', '000000000000000000000000000000\1', 'g'), '0*([0-9]{30})', '\1', 'g'), '([0-9])T([0-9])', '\1 \2', 'g') COLLATE "C", max(regexp_replace(regexp_replace(regexp_replace(stored_runs.key, '([0-9]+)', '000000000000000000000000000000\1', 'g'), '0*([0-9]{30})', '\1', 'g'), '([0-9])T([0-9])', '\1 \2', 'g') COLLATE "C") OVER (PARTITION BY stored_runs.name ORDER BY stored_runs.run_id ASC), '') AS place
FROM stored_runs) AS ordered) AS newest ON newest.run_id = stored_finding_rows.run_id AND newest.age = 1
WHERE stored_finding_rows.segment IS NULL;
CREATE VIEW {{schema}}.segment_findings AS
SELECT stored_finding_rows.run_id, stored_finding_rows.segment, stored_finding_rows.rank, stored_finding_rows.rule_id, stored_finding_rows.sentence, stored_finding_rows.antecedent, stored_finding_rows.consequent, stored_finding_rows.related_items, stored_finding_rows.support_count, stored_finding_rows.support, stored_finding_rows.confidence, stored_finding_rows.lift
FROM stored_finding_rows
WHERE stored_finding_rows.segment IS NOT NULL;
CREATE VIEW {{schema}}.latest_segment_findings AS
SELECT newest.name, stored_finding_rows.run_id, stored_finding_rows.segment, stored_finding_rows.rank, stored_finding_rows.rule_id, stored_finding_rows.sentence, stored_finding_rows.antecedent, stored_finding_rows.consequent, stored_finding_rows.related_items, stored_finding_rows.support_count, stored_finding_rows.support, stored_finding_rows.confidence, stored_finding_rows.lift
FROM stored_finding_rows JOIN (SELECT ordered.name AS name, ordered.run_id AS run_id, row_number() OVER (PARTITION BY ordered.name ORDER BY ordered.place DESC, ordered.run_id DESC) AS age
FROM (SELECT stored_runs.run_id AS run_id, stored_runs.name AS name, coalesce(regexp_replace(regexp_replace(regexp_replace(stored_runs.key, '([0-9]+)', '000000000000000000000000000000\1', 'g'), '0*([0-9]{30})', '\1', 'g'), '([0-9])T([0-9])', '\1 \2', 'g') COLLATE "C", max(regexp_replace(regexp_replace(regexp_replace(stored_runs.key, '([0-9]+)', '000000000000000000000000000000\1', 'g'), '0*([0-9]{30})', '\1', 'g'), '([0-9])T([0-9])', '\1 \2', 'g') COLLATE "C") OVER (PARTITION BY stored_runs.name ORDER BY stored_runs.run_id ASC), '') AS place
FROM stored_runs) AS ordered) AS newest ON newest.run_id = stored_finding_rows.run_id AND newest.age = 1
WHERE stored_finding_rows.segment IS NOT NULL;
CREATE VIEW {{schema}}.companions AS
SELECT stored_companions.run_id, stored_companions.item_key, stored_companions.item, stored_companions.rank, stored_companions.companion_key, stored_companions.companion, stored_companions.support_count, stored_companions.confidence, stored_companions.lift, stored_companions.basis, stored_companions.item_count
FROM stored_companions;
CREATE VIEW {{schema}}.latest_companions AS
SELECT newest.name, stored_companions.run_id, stored_companions.item_key, stored_companions.item, stored_companions.rank, stored_companions.companion_key, stored_companions.companion, stored_companions.support_count, stored_companions.confidence, stored_companions.lift, stored_companions.basis, stored_companions.item_count
FROM stored_companions JOIN (SELECT ordered.name AS name, ordered.run_id AS run_id, row_number() OVER (PARTITION BY ordered.name ORDER BY ordered.place DESC, ordered.run_id DESC) AS age
FROM (SELECT stored_runs.run_id AS run_id, stored_runs.name AS name, coalesce(regexp_replace(regexp_replace(regexp_replace(stored_runs.key, '([0-9]+)', '000000000000000000000000000000\1', 'g'), '0*([0-9]{30})', '\1', 'g'), '([0-9])T([0-9])', '\1 \2', 'g') COLLATE "C", max(regexp_replace(regexp_replace(regexp_replace(stored_runs.key, '([0-9]+)', '000000000000000000000000000000\1', 'g'), '0*([0-9]{30})', '\1', 'g'), '([0-9])T([0-9])', '\1 \2', 'g') COLLATE "C") OVER (PARTITION BY stored_runs.name ORDER BY stored_runs.run_id ASC), '') AS place
FROM stored_runs) AS ordered) AS newest ON newest.run_id = stored_companions.run_id AND newest.age = 1;
CREATE VIEW {{schema}}.contrasts AS
SELECT stored_contrasts.run_id, stored_contrasts.rank, stored_contrasts.segment, stored_contrasts.kind, stored_contrasts.items, stored_contrasts.antecedent, stored_contrasts.consequent, stored_contrasts.direction, stored_contrasts.rate, stored_contrasts.rest_rate, stored_contrasts.ratio, stored_contrasts.support_count, stored_contrasts.basket_count, stored_contrasts.expected_count, stored_contrasts.adjusted_p_value, stored_contrasts.item_key, stored_contrasts.rule_key, stored_contrasts.first_item, stored_contrasts.second_item
FROM stored_contrasts;
CREATE VIEW {{schema}}.latest_contrasts AS
SELECT newest.name, stored_contrasts.run_id, stored_contrasts.rank, stored_contrasts.segment, stored_contrasts.kind, stored_contrasts.items, stored_contrasts.antecedent, stored_contrasts.consequent, stored_contrasts.direction, stored_contrasts.rate, stored_contrasts.rest_rate, stored_contrasts.ratio, stored_contrasts.support_count, stored_contrasts.basket_count, stored_contrasts.expected_count, stored_contrasts.adjusted_p_value, stored_contrasts.item_key, stored_contrasts.rule_key, stored_contrasts.first_item, stored_contrasts.second_item
FROM stored_contrasts JOIN (SELECT ordered.name AS name, ordered.run_id AS run_id, row_number() OVER (PARTITION BY ordered.name ORDER BY ordered.place DESC, ordered.run_id DESC) AS age
FROM (SELECT stored_runs.run_id AS run_id, stored_runs.name AS name, coalesce(regexp_replace(regexp_replace(regexp_replace(stored_runs.key, '([0-9]+)', '000000000000000000000000000000\1', 'g'), '0*([0-9]{30})', '\1', 'g'), '([0-9])T([0-9])', '\1 \2', 'g') COLLATE "C", max(regexp_replace(regexp_replace(regexp_replace(stored_runs.key, '([0-9]+)', '000000000000000000000000000000\1', 'g'), '0*([0-9]{30})', '\1', 'g'), '([0-9])T([0-9])', '\1 \2', 'g') COLLATE "C") OVER (PARTITION BY stored_runs.name ORDER BY stored_runs.run_id ASC), '') AS place
FROM stored_runs) AS ordered) AS newest ON newest.run_id = stored_contrasts.run_id AND newest.age = 1;
CREATE VIEW {{schema}}.recommendations AS
SELECT stored_recommendations.run_id, stored_recommendations.basket_id, stored_recommendations.rank, stored_recommendations.item_key, stored_recommendations.item, stored_recommendations.rule_id, stored_recommendations.confidence, stored_recommendations.lift, stored_recommendations.antecedent, stored_recommendations.basis
FROM stored_recommendations;
COMMENT ON TABLE {{schema}}.run_counter IS 'One row. Keeps a deleted run''s number from being used again.';
COMMENT ON COLUMN {{schema}}.run_counter."last_run_id" IS 'The highest run_id that has been given out.';
COMMENT ON TABLE {{schema}}.stored_ancestors IS 'With --category, one row per item and category of it.';
COMMENT ON COLUMN {{schema}}.stored_ancestors."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.stored_ancestors."item_key" IS 'An item or a category.';
COMMENT ON COLUMN {{schema}}.stored_ancestors."ancestor_key" IS 'A frequent category that it is in.';
COMMENT ON TABLE {{schema}}.stored_borders IS 'With --kinds, one row per longest itemset that has a frequent superset.';
COMMENT ON COLUMN {{schema}}.stored_borders."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.stored_borders."itemset_id" IS 'An itemset of --max-length items.';
COMMENT ON COLUMN {{schema}}.stored_borders."superset_count" IS 'The count of its commonest superset.';
COMMENT ON TABLE {{schema}}.stored_companions IS 'With --companions, one row per item and companion of it.';
COMMENT ON COLUMN {{schema}}.stored_companions."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.stored_companions."item_key" IS 'The item''s key.';
COMMENT ON COLUMN {{schema}}.stored_companions."item" IS 'The item''s label.';
COMMENT ON COLUMN {{schema}}.stored_companions."rank" IS '1 for its best companion.';
COMMENT ON COLUMN {{schema}}.stored_companions."companion_key" IS 'The companion''s key.';
COMMENT ON COLUMN {{schema}}.stored_companions."companion" IS 'The companion''s label.';
COMMENT ON COLUMN {{schema}}.stored_companions."support_count" IS 'Baskets that hold both.';
COMMENT ON COLUMN {{schema}}.stored_companions."confidence" IS 'The share of the item''s baskets that hold the companion.';
COMMENT ON COLUMN {{schema}}.stored_companions."lift" IS 'That share, divided by the companion''s share of all baskets.';
COMMENT ON COLUMN {{schema}}.stored_companions."basis" IS 'together, or what filled up a short list: category or best_sellers.';
COMMENT ON COLUMN {{schema}}.stored_companions."item_count" IS 'Baskets that hold the item.';
COMMENT ON TABLE {{schema}}.stored_contrasts IS 'With --by, one row per segment and item or rule whose rate there differs from the rest.';
COMMENT ON COLUMN {{schema}}.stored_contrasts."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.stored_contrasts."rank" IS '1 for the clearest contrast of the run.';
COMMENT ON COLUMN {{schema}}.stored_contrasts."segment" IS 'The segment that differs from the rest.';
COMMENT ON COLUMN {{schema}}.stored_contrasts."kind" IS 'item or rule.';
COMMENT ON COLUMN {{schema}}.stored_contrasts."items" IS 'The item''s label, or all of a rule''s in code point order, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.stored_contrasts."antecedent" IS 'The labels of a rule''s left side.';
COMMENT ON COLUMN {{schema}}.stored_contrasts."consequent" IS 'The label of a rule''s right side.';
COMMENT ON COLUMN {{schema}}.stored_contrasts."direction" IS 'up or down.';
COMMENT ON COLUMN {{schema}}.stored_contrasts."rate" IS 'The item''s support, or the rule''s confidence, in the segment.';
COMMENT ON COLUMN {{schema}}.stored_contrasts."rest_rate" IS 'The same in all other segments together.';
COMMENT ON COLUMN {{schema}}.stored_contrasts."ratio" IS 'rate divided by rest_rate, or NULL where that is 0.';
COMMENT ON COLUMN {{schema}}.stored_contrasts."support_count" IS 'The segment''s baskets that hold all the items.';
COMMENT ON COLUMN {{schema}}.stored_contrasts."basket_count" IS 'The segment''s baskets that the rate is of: all, or those with the left side.';
COMMENT ON COLUMN {{schema}}.stored_contrasts."expected_count" IS 'support_count by chance, given the sizes of the segment''s baskets.';
COMMENT ON COLUMN {{schema}}.stored_contrasts."adjusted_p_value" IS 'The p-value that allows for basket size and customers, uncorrected.';
COMMENT ON COLUMN {{schema}}.stored_contrasts."item_key" IS 'The key of the item, or of a rule''s right side.';
COMMENT ON COLUMN {{schema}}.stored_contrasts."rule_key" IS 'A rule''s key, as in rules and segment_rules.';
COMMENT ON COLUMN {{schema}}.stored_contrasts."first_item" IS 'The first label of a rule''s left side.';
COMMENT ON COLUMN {{schema}}.stored_contrasts."second_item" IS 'Its second label, if it has two.';
COMMENT ON TABLE {{schema}}.stored_detailed_rules IS 'One row per rule of a run that counted its rules again.';
COMMENT ON COLUMN {{schema}}.stored_detailed_rules."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.stored_detailed_rules."antecedent_id" IS 'The itemset_id of the antecedent.';
COMMENT ON COLUMN {{schema}}.stored_detailed_rules."consequent_id" IS 'The itemset_id of the consequent.';
COMMENT ON COLUMN {{schema}}.stored_detailed_rules."support_count" IS 'Baskets that hold both sides.';
COMMENT ON COLUMN {{schema}}.stored_detailed_rules."p_value" IS 'With --statistics: Fisher''s exact test, one-sided and uncorrected.';
COMMENT ON COLUMN {{schema}}.stored_detailed_rules."improvement" IS 'With --statistics: confidence, less the best of any smaller antecedent.';
COMMENT ON COLUMN {{schema}}.stored_detailed_rules."customer_count" IS 'With --customer: the customers whose baskets hold both sides.';
COMMENT ON COLUMN {{schema}}.stored_detailed_rules."top_customer_baskets" IS 'With --customer: the most such baskets of one customer.';
COMMENT ON COLUMN {{schema}}.stored_detailed_rules."holdout_count" IS 'With a holdout: held-out baskets that hold both sides.';
COMMENT ON COLUMN {{schema}}.stored_detailed_rules."holdout_confidence" IS 'With a holdout: confidence in the held-out baskets.';
COMMENT ON COLUMN {{schema}}.stored_detailed_rules."holdout_lift" IS 'With a holdout: lift in the held-out baskets.';
COMMENT ON COLUMN {{schema}}.stored_detailed_rules."holds" IS 'With a holdout: whether the rule is significant there, after Holm''s correction.';
COMMENT ON COLUMN {{schema}}.stored_detailed_rules."folds_found" IS 'With --folds: training parts in which the rule meets the thresholds.';
COMMENT ON COLUMN {{schema}}.stored_detailed_rules."folds_held" IS 'With --folds: test parts in which its lift is more than basket size gives.';
COMMENT ON COLUMN {{schema}}.stored_detailed_rules."revenue" IS 'With --value: the value of the rule''s items in the baskets that hold them all.';
COMMENT ON COLUMN {{schema}}.stored_detailed_rules."opportunity" IS 'With --value: what baskets with only the antecedent might add, beyond what baskets of their size buy anyway.';
COMMENT ON COLUMN {{schema}}.stored_detailed_rules."expected_count" IS 'Baskets that would hold both sides by chance, given their sizes.';
COMMENT ON COLUMN {{schema}}.stored_detailed_rules."adjusted_p_value" IS 'The p-value that allows for basket size and customers, uncorrected.';
COMMENT ON COLUMN {{schema}}.stored_detailed_rules."holdout_adjusted_lift" IS 'With a holdout: adjusted_lift in the held-out baskets.';
COMMENT ON TABLE {{schema}}.stored_exclusions IS 'With --exclusions, one row per pair of frequent items that meet significantly less than by chance.';
COMMENT ON COLUMN {{schema}}.stored_exclusions."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.stored_exclusions."item_a_key" IS 'The key of item_a.';
COMMENT ON COLUMN {{schema}}.stored_exclusions."item_a" IS 'The label that is first in code point order.';
COMMENT ON COLUMN {{schema}}.stored_exclusions."item_a_count" IS 'Baskets that hold item_a.';
COMMENT ON COLUMN {{schema}}.stored_exclusions."item_b_key" IS 'The key of item_b.';
COMMENT ON COLUMN {{schema}}.stored_exclusions."item_b" IS 'The label that is second in code point order.';
COMMENT ON COLUMN {{schema}}.stored_exclusions."item_b_count" IS 'Baskets that hold item_b.';
COMMENT ON COLUMN {{schema}}.stored_exclusions."support_count" IS 'Baskets that hold both items.';
COMMENT ON COLUMN {{schema}}.stored_exclusions."p_value" IS 'Fisher''s exact test for so few baskets with both, one-sided and uncorrected.';
COMMENT ON COLUMN {{schema}}.stored_exclusions."expected_count" IS 'Baskets that would hold both sides by chance, given their sizes.';
COMMENT ON COLUMN {{schema}}.stored_exclusions."adjusted_p_value" IS 'The p-value that allows for basket size and customers, uncorrected.';
COMMENT ON COLUMN {{schema}}.stored_exclusions."shared_category" IS 'With --category: the finest category that both items are in.';
COMMENT ON TABLE {{schema}}.stored_findings IS 'One row per finding, pooled or of a segment.';
COMMENT ON COLUMN {{schema}}.stored_findings."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.stored_findings."segment_id" IS 'The segment in stored_segments, or 0 for the pooled baskets.';
COMMENT ON COLUMN {{schema}}.stored_findings."rank" IS '1 for the finding that is strongest and most common.';
COMMENT ON COLUMN {{schema}}.stored_findings."rule_id" IS 'The rule that stands for its family of items.';
COMMENT ON COLUMN {{schema}}.stored_findings."sentence" IS 'The finding in words.';
COMMENT ON COLUMN {{schema}}.stored_findings."antecedent" IS 'The labels of that rule''s left side, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.stored_findings."consequent" IS 'The label of its right side.';
COMMENT ON COLUMN {{schema}}.stored_findings."related_items" IS 'The labels of the family''s other items, from the most closely tied.';
COMMENT ON COLUMN {{schema}}.stored_findings."support_count" IS 'Baskets that hold both sides.';
COMMENT ON COLUMN {{schema}}.stored_findings."support" IS 'The rule''s support.';
COMMENT ON COLUMN {{schema}}.stored_findings."confidence" IS 'The rule''s confidence.';
COMMENT ON COLUMN {{schema}}.stored_findings."lift" IS 'The rule''s lift.';
COMMENT ON TABLE {{schema}}.stored_item_sizes IS 'One row per segment and frequent item, where the baskets differ in size.';
COMMENT ON COLUMN {{schema}}.stored_item_sizes."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.stored_item_sizes."segment_id" IS 'The segment in stored_segments, or 0 for the pooled baskets.';
COMMENT ON COLUMN {{schema}}.stored_item_sizes."item_key" IS 'The item, or NULL for all baskets.';
COMMENT ON COLUMN {{schema}}.stored_item_sizes."counts" IS 'Its baskets in each of the run''s size_classes, as JSON.';
COMMENT ON TABLE {{schema}}.stored_items IS 'One row per frequent item.';
COMMENT ON COLUMN {{schema}}.stored_items."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.stored_items."item_id" IS 'The item within its run.';
COMMENT ON COLUMN {{schema}}.stored_items."item_key" IS 'The item''s value in the source, as text. This is its identity.';
COMMENT ON COLUMN {{schema}}.stored_items."item" IS 'The item''s label.';
COMMENT ON TABLE {{schema}}.stored_itemset_items IS 'One row per item of an itemset.';
COMMENT ON COLUMN {{schema}}.stored_itemset_items."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.stored_itemset_items."itemset_id" IS 'The itemset within its run.';
COMMENT ON COLUMN {{schema}}.stored_itemset_items."item_id" IS 'One of its items, in stored_items.';
COMMENT ON TABLE {{schema}}.stored_itemsets IS 'One row per frequent itemset.';
COMMENT ON COLUMN {{schema}}.stored_itemsets."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.stored_itemsets."itemset_id" IS 'The itemset within its run.';
COMMENT ON COLUMN {{schema}}.stored_itemsets."items" IS 'The labels in code point order, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.stored_itemsets."size" IS 'The number of items.';
COMMENT ON COLUMN {{schema}}.stored_itemsets."support_count" IS 'Baskets that hold all the items.';
COMMENT ON COLUMN {{schema}}.stored_itemsets."fingerprint" IS 'A hash of the items'' keys, the same in every run.';
COMMENT ON COLUMN {{schema}}.stored_itemsets."segment_id" IS 'The segment in stored_segments, or 0 for the pooled baskets.';
COMMENT ON TABLE {{schema}}.stored_recommendations IS 'One row per basket and item that `basketql recommend` last suggested from a run.';
COMMENT ON COLUMN {{schema}}.stored_recommendations."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.stored_recommendations."basket_id" IS 'The basket or the customer that was scored.';
COMMENT ON COLUMN {{schema}}.stored_recommendations."rank" IS '1 for its best next item.';
COMMENT ON COLUMN {{schema}}.stored_recommendations."item_key" IS 'The recommended item''s key.';
COMMENT ON COLUMN {{schema}}.stored_recommendations."item" IS 'The recommended item''s label.';
COMMENT ON COLUMN {{schema}}.stored_recommendations."rule_id" IS 'The rule behind the recommendation, or NULL for a companion.';
COMMENT ON COLUMN {{schema}}.stored_recommendations."confidence" IS 'That rule''s or companion''s confidence.';
COMMENT ON COLUMN {{schema}}.stored_recommendations."lift" IS 'That rule''s or companion''s lift.';
COMMENT ON COLUMN {{schema}}.stored_recommendations."antecedent" IS 'The labels of the basket''s items that are the reason, if any.';
COMMENT ON COLUMN {{schema}}.stored_recommendations."basis" IS 'rule, or the basis of the companion where no rule applies.';
COMMENT ON TABLE {{schema}}.stored_rules IS 'One row per rule of a run without details.';
COMMENT ON COLUMN {{schema}}.stored_rules."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.stored_rules."antecedent_id" IS 'The itemset_id of the antecedent.';
COMMENT ON COLUMN {{schema}}.stored_rules."consequent_id" IS 'The itemset_id of the consequent.';
COMMENT ON COLUMN {{schema}}.stored_rules."support_count" IS 'Baskets that hold both sides.';
COMMENT ON TABLE {{schema}}.stored_runs IS 'One row per finished run.';
COMMENT ON COLUMN {{schema}}.stored_runs."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.stored_runs."run_uuid" IS 'Identifies the run across stores.';
COMMENT ON COLUMN {{schema}}.stored_runs."name" IS 'The job''s name. The latest_ views show the newest run of each name.';
COMMENT ON COLUMN {{schema}}.stored_runs."finished_at" IS 'When the run was saved, in UTC.';
COMMENT ON COLUMN {{schema}}.stored_runs."source" IS 'Where the lines came from.';
COMMENT ON COLUMN {{schema}}.stored_runs."basket_count" IS 'The number of baskets, N.';
COMMENT ON COLUMN {{schema}}.stored_runs."item_count" IS 'Distinct items in the baskets, frequent or not.';
COMMENT ON COLUMN {{schema}}.stored_runs."min_count" IS 'The fewest baskets that a stored itemset is in.';
COMMENT ON COLUMN {{schema}}.stored_runs."min_confidence" IS 'The lowest confidence that a stored rule may have.';
COMMENT ON COLUMN {{schema}}.stored_runs."itemset_count" IS 'The number of frequent itemsets in the pooled baskets.';
COMMENT ON COLUMN {{schema}}.stored_runs."rule_count" IS 'The number of rules in the pooled baskets.';
COMMENT ON COLUMN {{schema}}.stored_runs."settings" IS 'The run''s options, as JSON.';
COMMENT ON COLUMN {{schema}}.stored_runs."line_counts" IS 'How many lines were read, used, repeated and left out, as JSON.';
COMMENT ON COLUMN {{schema}}.stored_runs."key" IS 'The run''s --key. A later run of the same name and key replaces it.';
COMMENT ON COLUMN {{schema}}.stored_runs."since" IS 'The first day of the time window, as it was resolved.';
COMMENT ON COLUMN {{schema}}.stored_runs."until" IS 'The last day of the time window, as it was resolved.';
COMMENT ON COLUMN {{schema}}.stored_runs."first_time" IS 'With --time, the time of the earliest basket that was mined.';
COMMENT ON COLUMN {{schema}}.stored_runs."last_time" IS 'With --time, the time of the latest basket that was mined.';
COMMENT ON COLUMN {{schema}}.stored_runs."holdout_basket_count" IS 'Baskets that were held out. They are not in basket_count.';
COMMENT ON COLUMN {{schema}}.stored_runs."basket_sizes" IS 'For each number of distinct items, the baskets that have it, as JSON.';
COMMENT ON COLUMN {{schema}}.stored_runs."is_targeted" IS 'Whether the run stores only the itemsets of its rules.';
COMMENT ON COLUMN {{schema}}.stored_runs."is_cut_short" IS 'Whether --max-length may have left out longer frequent itemsets.';
COMMENT ON COLUMN {{schema}}.stored_runs."size_classes" IS 'The classes of basket size that estimates use, as JSON. NULL for release 0.1.0.';
COMMENT ON TABLE {{schema}}.stored_segments IS 'One row per segment of a run with --by.';
COMMENT ON COLUMN {{schema}}.stored_segments."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.stored_segments."segment_id" IS 'The segment within its run, from 1.';
COMMENT ON COLUMN {{schema}}.stored_segments."segment" IS 'The value of --by, or (none).';
COMMENT ON COLUMN {{schema}}.stored_segments."basket_count" IS 'The segment''s baskets, its N.';
COMMENT ON COLUMN {{schema}}.stored_segments."item_count" IS 'Distinct items in its baskets, frequent or not.';
COMMENT ON COLUMN {{schema}}.stored_segments."min_count" IS 'The fewest of its baskets that a stored itemset is in.';
COMMENT ON COLUMN {{schema}}.stored_segments."itemset_count" IS 'The number of its frequent itemsets.';
COMMENT ON COLUMN {{schema}}.stored_segments."rule_count" IS 'The number of its rules.';
COMMENT ON COLUMN {{schema}}.stored_segments."contrast_count" IS 'The number of its contrasts. NULL for release 0.1.0.';
COMMENT ON TABLE {{schema}}.stored_tested_rules IS 'One row per rule of a run with only statistics.';
COMMENT ON COLUMN {{schema}}.stored_tested_rules."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.stored_tested_rules."antecedent_id" IS 'The itemset_id of the antecedent.';
COMMENT ON COLUMN {{schema}}.stored_tested_rules."consequent_id" IS 'The itemset_id of the consequent.';
COMMENT ON COLUMN {{schema}}.stored_tested_rules."support_count" IS 'Baskets that hold both sides.';
COMMENT ON COLUMN {{schema}}.stored_tested_rules."p_value" IS 'With --statistics: Fisher''s exact test, one-sided and uncorrected.';
COMMENT ON COLUMN {{schema}}.stored_tested_rules."improvement" IS 'With --statistics: confidence, less the best of any smaller antecedent.';
COMMENT ON COLUMN {{schema}}.stored_tested_rules."expected_count" IS 'Baskets that would hold both sides by chance, given their sizes.';
COMMENT ON COLUMN {{schema}}.stored_tested_rules."adjusted_p_value" IS 'The p-value that allows for basket size and customers, uncorrected.';
COMMENT ON TABLE {{schema}}.stored_top_pairs IS 'One row per pair of the 30 commonest items, frequent or not.';
COMMENT ON COLUMN {{schema}}.stored_top_pairs."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.stored_top_pairs."item_a_key" IS 'The key of item_a.';
COMMENT ON COLUMN {{schema}}.stored_top_pairs."item_a" IS 'The label that is first in code point order.';
COMMENT ON COLUMN {{schema}}.stored_top_pairs."item_a_count" IS 'Baskets that hold item_a.';
COMMENT ON COLUMN {{schema}}.stored_top_pairs."item_b_key" IS 'The key of item_b.';
COMMENT ON COLUMN {{schema}}.stored_top_pairs."item_b" IS 'The label that is second in code point order.';
COMMENT ON COLUMN {{schema}}.stored_top_pairs."item_b_count" IS 'Baskets that hold item_b.';
COMMENT ON COLUMN {{schema}}.stored_top_pairs."support_count" IS 'Baskets that hold both items.';
COMMENT ON VIEW {{schema}}.runs IS 'One row per finished run.';
COMMENT ON COLUMN {{schema}}.runs."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.runs."run_uuid" IS 'Identifies the run across stores.';
COMMENT ON COLUMN {{schema}}.runs."name" IS 'The job''s name. The latest_ views show the newest run of each name.';
COMMENT ON COLUMN {{schema}}.runs."finished_at" IS 'When the run was saved, in UTC.';
COMMENT ON COLUMN {{schema}}.runs."source" IS 'Where the lines came from.';
COMMENT ON COLUMN {{schema}}.runs."basket_count" IS 'The number of baskets, N.';
COMMENT ON COLUMN {{schema}}.runs."item_count" IS 'Distinct items in the baskets, frequent or not.';
COMMENT ON COLUMN {{schema}}.runs."min_count" IS 'The fewest baskets that a stored itemset is in.';
COMMENT ON COLUMN {{schema}}.runs."min_confidence" IS 'The lowest confidence that a stored rule may have.';
COMMENT ON COLUMN {{schema}}.runs."itemset_count" IS 'The number of frequent itemsets in the pooled baskets.';
COMMENT ON COLUMN {{schema}}.runs."rule_count" IS 'The number of rules in the pooled baskets.';
COMMENT ON COLUMN {{schema}}.runs."settings" IS 'The run''s options, as JSON.';
COMMENT ON COLUMN {{schema}}.runs."line_counts" IS 'How many lines were read, used, repeated and left out, as JSON.';
COMMENT ON COLUMN {{schema}}.runs."key" IS 'The run''s --key. A later run of the same name and key replaces it.';
COMMENT ON COLUMN {{schema}}.runs."since" IS 'The first day of the time window, as it was resolved.';
COMMENT ON COLUMN {{schema}}.runs."until" IS 'The last day of the time window, as it was resolved.';
COMMENT ON COLUMN {{schema}}.runs."first_time" IS 'With --time, the time of the earliest basket that was mined.';
COMMENT ON COLUMN {{schema}}.runs."last_time" IS 'With --time, the time of the latest basket that was mined.';
COMMENT ON COLUMN {{schema}}.runs."holdout_basket_count" IS 'Baskets that were held out. They are not in basket_count.';
COMMENT ON COLUMN {{schema}}.runs."basket_sizes" IS 'For each number of distinct items, the baskets that have it, as JSON.';
COMMENT ON COLUMN {{schema}}.runs."is_targeted" IS 'Whether the run stores only the itemsets of its rules.';
COMMENT ON COLUMN {{schema}}.runs."is_cut_short" IS 'Whether --max-length may have left out longer frequent itemsets.';
COMMENT ON COLUMN {{schema}}.runs."size_classes" IS 'The classes of basket size that estimates use, as JSON. NULL for release 0.1.0.';
COMMENT ON VIEW {{schema}}.stored_itemset_rows IS 'One row per frequent itemset, pooled or of a segment.';
COMMENT ON COLUMN {{schema}}.stored_itemset_rows."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.stored_itemset_rows."segment" IS 'The value of --by, or (none).';
COMMENT ON COLUMN {{schema}}.stored_itemset_rows."itemset_id" IS 'The itemset within its run.';
COMMENT ON COLUMN {{schema}}.stored_itemset_rows."items" IS 'The labels in code point order, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.stored_itemset_rows."size" IS 'The number of items.';
COMMENT ON COLUMN {{schema}}.stored_itemset_rows."support_count" IS 'Baskets that hold all the items.';
COMMENT ON COLUMN {{schema}}.stored_itemset_rows."support" IS 'Share of all baskets that hold all the items.';
COMMENT ON VIEW {{schema}}.stored_rule_rows IS 'One row per rule, pooled or of a segment.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."segment" IS 'The value of --by, or (none).';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."rule_id" IS 'The rule within its run: the antecedent''s itemset_id times 100,000,000, plus the consequent''s.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."rule_key" IS 'A hash of the two sides'' item keys. The same rule has the same key in every run.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."antecedent" IS 'The left side''s labels in code point order, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."consequent" IS 'The right side''s labels in code point order, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."antecedent_size" IS 'The number of items in the antecedent.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."consequent_size" IS 'The number of items in the consequent.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."support_count" IS 'Baskets that hold both sides.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."antecedent_count" IS 'Baskets that hold the antecedent.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."consequent_count" IS 'Baskets that hold the consequent.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."support" IS 'Share of all baskets that hold both sides.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."confidence" IS 'Share of the baskets with the antecedent that also hold the consequent.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."lift" IS 'Confidence divided by the consequent''s share of all baskets. 1 means that the sides are independent.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."coverage" IS 'Share of all baskets that hold the antecedent.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."leverage" IS 'Support, less the support that independent sides would have.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."conviction" IS 'How many times as often the rule would fail if the sides were independent. NULL if it never fails.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."added_value" IS 'Confidence, less the consequent''s share of all baskets.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."certainty" IS 'Added value as a share of the most that could be added.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."zhang" IS 'Confidence with the antecedent less confidence without it, divided by the larger of the two.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."odds_ratio" IS 'The odds of the consequent with the antecedent, divided by its odds without.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."yules_q" IS 'The odds ratio, brought to a range of -1 to 1.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."relative_risk" IS 'The consequent''s rate with the antecedent, divided by its rate without.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."phi" IS 'The correlation between holding the antecedent and holding the consequent.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."chi_squared" IS 'Pearson''s statistic for the 2x2 table, without a continuity correction.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."mutual_information" IS 'The bits that one side tells about the other.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."jaccard" IS 'Share of the baskets with either side that hold both.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."cosine" IS 'The geometric mean of the confidences in both directions.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."kulczynski" IS 'The mean of the confidences in both directions.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."all_confidence" IS 'The lower of the confidences in both directions.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."max_confidence" IS 'The higher of the confidences in both directions.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."imbalance" IS 'How unequally common the sides are.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."null_count" IS 'Baskets that hold neither side.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."p_value" IS 'With --statistics: Fisher''s exact test, one-sided and uncorrected.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."improvement" IS 'With --statistics: confidence, less the best of any smaller antecedent.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."customer_count" IS 'With --customer: the customers whose baskets hold both sides.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."top_customer_baskets" IS 'With --customer: the most such baskets of one customer.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."holdout_count" IS 'With a holdout: held-out baskets that hold both sides.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."holdout_confidence" IS 'With a holdout: confidence in the held-out baskets.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."holdout_lift" IS 'With a holdout: lift in the held-out baskets.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."holds" IS 'With a holdout: whether the rule is significant there, after Holm''s correction.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."folds_found" IS 'With --folds: training parts in which the rule meets the thresholds.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."folds_held" IS 'With --folds: test parts in which its lift is more than basket size gives.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."revenue" IS 'With --value: the value of the rule''s items in the baskets that hold them all.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."opportunity" IS 'With --value: what baskets with only the antecedent might add, beyond what baskets of their size buy anyway.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."expected_count" IS 'Baskets that would hold both sides by chance, given their sizes.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."adjusted_lift" IS 'support_count divided by expected_count: the lift that basket size does not explain.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."adjusted_p_value" IS 'The p-value that allows for basket size and customers, uncorrected.';
COMMENT ON COLUMN {{schema}}.stored_rule_rows."holdout_adjusted_lift" IS 'With a holdout: adjusted_lift in the held-out baskets.';
COMMENT ON VIEW {{schema}}.itemsets IS 'One row per frequent itemset.';
COMMENT ON COLUMN {{schema}}.itemsets."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.itemsets."itemset_id" IS 'The itemset within its run.';
COMMENT ON COLUMN {{schema}}.itemsets."items" IS 'The labels in code point order, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.itemsets."size" IS 'The number of items.';
COMMENT ON COLUMN {{schema}}.itemsets."support_count" IS 'Baskets that hold all the items.';
COMMENT ON COLUMN {{schema}}.itemsets."support" IS 'Share of all baskets that hold all the items.';
COMMENT ON VIEW {{schema}}.latest_itemsets IS 'The itemsets of the newest run of each name.';
COMMENT ON COLUMN {{schema}}.latest_itemsets."name" IS 'The job''s name. The latest_ views show the newest run of each name.';
COMMENT ON COLUMN {{schema}}.latest_itemsets."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.latest_itemsets."itemset_id" IS 'The itemset within its run.';
COMMENT ON COLUMN {{schema}}.latest_itemsets."items" IS 'The labels in code point order, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.latest_itemsets."size" IS 'The number of items.';
COMMENT ON COLUMN {{schema}}.latest_itemsets."support_count" IS 'Baskets that hold all the items.';
COMMENT ON COLUMN {{schema}}.latest_itemsets."support" IS 'Share of all baskets that hold all the items.';
COMMENT ON VIEW {{schema}}.itemset_items IS 'One row per item of an itemset, pooled or of a segment.';
COMMENT ON COLUMN {{schema}}.itemset_items."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.itemset_items."itemset_id" IS 'The itemset within its run.';
COMMENT ON COLUMN {{schema}}.itemset_items."item_key" IS 'The item''s value in the source, as text. This is its identity.';
COMMENT ON COLUMN {{schema}}.itemset_items."item" IS 'The item''s label.';
COMMENT ON VIEW {{schema}}.rules IS 'One row per rule: baskets with the antecedent tend to hold the consequent.';
COMMENT ON COLUMN {{schema}}.rules."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.rules."rule_id" IS 'The rule within its run: the antecedent''s itemset_id times 100,000,000, plus the consequent''s.';
COMMENT ON COLUMN {{schema}}.rules."rule_key" IS 'A hash of the two sides'' item keys. The same rule has the same key in every run.';
COMMENT ON COLUMN {{schema}}.rules."antecedent" IS 'The left side''s labels in code point order, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.rules."consequent" IS 'The right side''s labels in code point order, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.rules."antecedent_size" IS 'The number of items in the antecedent.';
COMMENT ON COLUMN {{schema}}.rules."consequent_size" IS 'The number of items in the consequent.';
COMMENT ON COLUMN {{schema}}.rules."support_count" IS 'Baskets that hold both sides.';
COMMENT ON COLUMN {{schema}}.rules."antecedent_count" IS 'Baskets that hold the antecedent.';
COMMENT ON COLUMN {{schema}}.rules."consequent_count" IS 'Baskets that hold the consequent.';
COMMENT ON COLUMN {{schema}}.rules."support" IS 'Share of all baskets that hold both sides.';
COMMENT ON COLUMN {{schema}}.rules."confidence" IS 'Share of the baskets with the antecedent that also hold the consequent.';
COMMENT ON COLUMN {{schema}}.rules."lift" IS 'Confidence divided by the consequent''s share of all baskets. 1 means that the sides are independent.';
COMMENT ON COLUMN {{schema}}.rules."coverage" IS 'Share of all baskets that hold the antecedent.';
COMMENT ON COLUMN {{schema}}.rules."leverage" IS 'Support, less the support that independent sides would have.';
COMMENT ON COLUMN {{schema}}.rules."conviction" IS 'How many times as often the rule would fail if the sides were independent. NULL if it never fails.';
COMMENT ON COLUMN {{schema}}.rules."added_value" IS 'Confidence, less the consequent''s share of all baskets.';
COMMENT ON COLUMN {{schema}}.rules."certainty" IS 'Added value as a share of the most that could be added.';
COMMENT ON COLUMN {{schema}}.rules."zhang" IS 'Confidence with the antecedent less confidence without it, divided by the larger of the two.';
COMMENT ON COLUMN {{schema}}.rules."odds_ratio" IS 'The odds of the consequent with the antecedent, divided by its odds without.';
COMMENT ON COLUMN {{schema}}.rules."yules_q" IS 'The odds ratio, brought to a range of -1 to 1.';
COMMENT ON COLUMN {{schema}}.rules."relative_risk" IS 'The consequent''s rate with the antecedent, divided by its rate without.';
COMMENT ON COLUMN {{schema}}.rules."phi" IS 'The correlation between holding the antecedent and holding the consequent.';
COMMENT ON COLUMN {{schema}}.rules."chi_squared" IS 'Pearson''s statistic for the 2x2 table, without a continuity correction.';
COMMENT ON COLUMN {{schema}}.rules."mutual_information" IS 'The bits that one side tells about the other.';
COMMENT ON COLUMN {{schema}}.rules."jaccard" IS 'Share of the baskets with either side that hold both.';
COMMENT ON COLUMN {{schema}}.rules."cosine" IS 'The geometric mean of the confidences in both directions.';
COMMENT ON COLUMN {{schema}}.rules."kulczynski" IS 'The mean of the confidences in both directions.';
COMMENT ON COLUMN {{schema}}.rules."all_confidence" IS 'The lower of the confidences in both directions.';
COMMENT ON COLUMN {{schema}}.rules."max_confidence" IS 'The higher of the confidences in both directions.';
COMMENT ON COLUMN {{schema}}.rules."imbalance" IS 'How unequally common the sides are.';
COMMENT ON COLUMN {{schema}}.rules."null_count" IS 'Baskets that hold neither side.';
COMMENT ON COLUMN {{schema}}.rules."p_value" IS 'With --statistics: Fisher''s exact test, one-sided and uncorrected.';
COMMENT ON COLUMN {{schema}}.rules."improvement" IS 'With --statistics: confidence, less the best of any smaller antecedent.';
COMMENT ON COLUMN {{schema}}.rules."customer_count" IS 'With --customer: the customers whose baskets hold both sides.';
COMMENT ON COLUMN {{schema}}.rules."top_customer_baskets" IS 'With --customer: the most such baskets of one customer.';
COMMENT ON COLUMN {{schema}}.rules."holdout_count" IS 'With a holdout: held-out baskets that hold both sides.';
COMMENT ON COLUMN {{schema}}.rules."holdout_confidence" IS 'With a holdout: confidence in the held-out baskets.';
COMMENT ON COLUMN {{schema}}.rules."holdout_lift" IS 'With a holdout: lift in the held-out baskets.';
COMMENT ON COLUMN {{schema}}.rules."holds" IS 'With a holdout: whether the rule is significant there, after Holm''s correction.';
COMMENT ON COLUMN {{schema}}.rules."folds_found" IS 'With --folds: training parts in which the rule meets the thresholds.';
COMMENT ON COLUMN {{schema}}.rules."folds_held" IS 'With --folds: test parts in which its lift is more than basket size gives.';
COMMENT ON COLUMN {{schema}}.rules."revenue" IS 'With --value: the value of the rule''s items in the baskets that hold them all.';
COMMENT ON COLUMN {{schema}}.rules."opportunity" IS 'With --value: what baskets with only the antecedent might add, beyond what baskets of their size buy anyway.';
COMMENT ON COLUMN {{schema}}.rules."expected_count" IS 'Baskets that would hold both sides by chance, given their sizes.';
COMMENT ON COLUMN {{schema}}.rules."adjusted_lift" IS 'support_count divided by expected_count: the lift that basket size does not explain.';
COMMENT ON COLUMN {{schema}}.rules."adjusted_p_value" IS 'The p-value that allows for basket size and customers, uncorrected.';
COMMENT ON COLUMN {{schema}}.rules."holdout_adjusted_lift" IS 'With a holdout: adjusted_lift in the held-out baskets.';
COMMENT ON VIEW {{schema}}.latest_rules IS 'The rules of the newest run of each name.';
COMMENT ON COLUMN {{schema}}.latest_rules."name" IS 'The job''s name. The latest_ views show the newest run of each name.';
COMMENT ON COLUMN {{schema}}.latest_rules."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.latest_rules."rule_id" IS 'The rule within its run: the antecedent''s itemset_id times 100,000,000, plus the consequent''s.';
COMMENT ON COLUMN {{schema}}.latest_rules."rule_key" IS 'A hash of the two sides'' item keys. The same rule has the same key in every run.';
COMMENT ON COLUMN {{schema}}.latest_rules."antecedent" IS 'The left side''s labels in code point order, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.latest_rules."consequent" IS 'The right side''s labels in code point order, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.latest_rules."antecedent_size" IS 'The number of items in the antecedent.';
COMMENT ON COLUMN {{schema}}.latest_rules."consequent_size" IS 'The number of items in the consequent.';
COMMENT ON COLUMN {{schema}}.latest_rules."support_count" IS 'Baskets that hold both sides.';
COMMENT ON COLUMN {{schema}}.latest_rules."antecedent_count" IS 'Baskets that hold the antecedent.';
COMMENT ON COLUMN {{schema}}.latest_rules."consequent_count" IS 'Baskets that hold the consequent.';
COMMENT ON COLUMN {{schema}}.latest_rules."support" IS 'Share of all baskets that hold both sides.';
COMMENT ON COLUMN {{schema}}.latest_rules."confidence" IS 'Share of the baskets with the antecedent that also hold the consequent.';
COMMENT ON COLUMN {{schema}}.latest_rules."lift" IS 'Confidence divided by the consequent''s share of all baskets. 1 means that the sides are independent.';
COMMENT ON COLUMN {{schema}}.latest_rules."coverage" IS 'Share of all baskets that hold the antecedent.';
COMMENT ON COLUMN {{schema}}.latest_rules."leverage" IS 'Support, less the support that independent sides would have.';
COMMENT ON COLUMN {{schema}}.latest_rules."conviction" IS 'How many times as often the rule would fail if the sides were independent. NULL if it never fails.';
COMMENT ON COLUMN {{schema}}.latest_rules."added_value" IS 'Confidence, less the consequent''s share of all baskets.';
COMMENT ON COLUMN {{schema}}.latest_rules."certainty" IS 'Added value as a share of the most that could be added.';
COMMENT ON COLUMN {{schema}}.latest_rules."zhang" IS 'Confidence with the antecedent less confidence without it, divided by the larger of the two.';
COMMENT ON COLUMN {{schema}}.latest_rules."odds_ratio" IS 'The odds of the consequent with the antecedent, divided by its odds without.';
COMMENT ON COLUMN {{schema}}.latest_rules."yules_q" IS 'The odds ratio, brought to a range of -1 to 1.';
COMMENT ON COLUMN {{schema}}.latest_rules."relative_risk" IS 'The consequent''s rate with the antecedent, divided by its rate without.';
COMMENT ON COLUMN {{schema}}.latest_rules."phi" IS 'The correlation between holding the antecedent and holding the consequent.';
COMMENT ON COLUMN {{schema}}.latest_rules."chi_squared" IS 'Pearson''s statistic for the 2x2 table, without a continuity correction.';
COMMENT ON COLUMN {{schema}}.latest_rules."mutual_information" IS 'The bits that one side tells about the other.';
COMMENT ON COLUMN {{schema}}.latest_rules."jaccard" IS 'Share of the baskets with either side that hold both.';
COMMENT ON COLUMN {{schema}}.latest_rules."cosine" IS 'The geometric mean of the confidences in both directions.';
COMMENT ON COLUMN {{schema}}.latest_rules."kulczynski" IS 'The mean of the confidences in both directions.';
COMMENT ON COLUMN {{schema}}.latest_rules."all_confidence" IS 'The lower of the confidences in both directions.';
COMMENT ON COLUMN {{schema}}.latest_rules."max_confidence" IS 'The higher of the confidences in both directions.';
COMMENT ON COLUMN {{schema}}.latest_rules."imbalance" IS 'How unequally common the sides are.';
COMMENT ON COLUMN {{schema}}.latest_rules."null_count" IS 'Baskets that hold neither side.';
COMMENT ON COLUMN {{schema}}.latest_rules."p_value" IS 'With --statistics: Fisher''s exact test, one-sided and uncorrected.';
COMMENT ON COLUMN {{schema}}.latest_rules."improvement" IS 'With --statistics: confidence, less the best of any smaller antecedent.';
COMMENT ON COLUMN {{schema}}.latest_rules."customer_count" IS 'With --customer: the customers whose baskets hold both sides.';
COMMENT ON COLUMN {{schema}}.latest_rules."top_customer_baskets" IS 'With --customer: the most such baskets of one customer.';
COMMENT ON COLUMN {{schema}}.latest_rules."holdout_count" IS 'With a holdout: held-out baskets that hold both sides.';
COMMENT ON COLUMN {{schema}}.latest_rules."holdout_confidence" IS 'With a holdout: confidence in the held-out baskets.';
COMMENT ON COLUMN {{schema}}.latest_rules."holdout_lift" IS 'With a holdout: lift in the held-out baskets.';
COMMENT ON COLUMN {{schema}}.latest_rules."holds" IS 'With a holdout: whether the rule is significant there, after Holm''s correction.';
COMMENT ON COLUMN {{schema}}.latest_rules."folds_found" IS 'With --folds: training parts in which the rule meets the thresholds.';
COMMENT ON COLUMN {{schema}}.latest_rules."folds_held" IS 'With --folds: test parts in which its lift is more than basket size gives.';
COMMENT ON COLUMN {{schema}}.latest_rules."revenue" IS 'With --value: the value of the rule''s items in the baskets that hold them all.';
COMMENT ON COLUMN {{schema}}.latest_rules."opportunity" IS 'With --value: what baskets with only the antecedent might add, beyond what baskets of their size buy anyway.';
COMMENT ON COLUMN {{schema}}.latest_rules."expected_count" IS 'Baskets that would hold both sides by chance, given their sizes.';
COMMENT ON COLUMN {{schema}}.latest_rules."adjusted_lift" IS 'support_count divided by expected_count: the lift that basket size does not explain.';
COMMENT ON COLUMN {{schema}}.latest_rules."adjusted_p_value" IS 'The p-value that allows for basket size and customers, uncorrected.';
COMMENT ON COLUMN {{schema}}.latest_rules."holdout_adjusted_lift" IS 'With a holdout: adjusted_lift in the held-out baskets.';
COMMENT ON VIEW {{schema}}.rule_items IS 'One row per item of a rule, pooled or of a segment.';
COMMENT ON COLUMN {{schema}}.rule_items."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.rule_items."rule_id" IS 'The rule within its run: the antecedent''s itemset_id times 100,000,000, plus the consequent''s.';
COMMENT ON COLUMN {{schema}}.rule_items."side" IS 'antecedent or consequent.';
COMMENT ON COLUMN {{schema}}.rule_items."item_key" IS 'The item''s value in the source, as text. This is its identity.';
COMMENT ON COLUMN {{schema}}.rule_items."item" IS 'The item''s label.';
COMMENT ON VIEW {{schema}}.rule_history IS 'One row per rule and run that has it. Filter on rule_key to follow a rule.';
COMMENT ON COLUMN {{schema}}.rule_history."rule_key" IS 'A hash of the two sides'' item keys. The same rule has the same key in every run.';
COMMENT ON COLUMN {{schema}}.rule_history."name" IS 'The job''s name. The latest_ views show the newest run of each name.';
COMMENT ON COLUMN {{schema}}.rule_history."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.rule_history."key" IS 'The run''s --key. A later run of the same name and key replaces it.';
COMMENT ON COLUMN {{schema}}.rule_history."finished_at" IS 'When the run was saved, in UTC.';
COMMENT ON COLUMN {{schema}}.rule_history."since" IS 'The first day of the time window, as it was resolved.';
COMMENT ON COLUMN {{schema}}.rule_history."until" IS 'The last day of the time window, as it was resolved.';
COMMENT ON COLUMN {{schema}}.rule_history."basket_count" IS 'The number of baskets, N.';
COMMENT ON COLUMN {{schema}}.rule_history."rule_id" IS 'The rule within its run: the antecedent''s itemset_id times 100,000,000, plus the consequent''s.';
COMMENT ON COLUMN {{schema}}.rule_history."antecedent" IS 'The left side''s labels in code point order, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.rule_history."consequent" IS 'The right side''s labels in code point order, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.rule_history."support_count" IS 'Baskets that hold both sides.';
COMMENT ON COLUMN {{schema}}.rule_history."support" IS 'Share of all baskets that hold both sides.';
COMMENT ON COLUMN {{schema}}.rule_history."confidence" IS 'Share of the baskets with the antecedent that also hold the consequent.';
COMMENT ON COLUMN {{schema}}.rule_history."lift" IS 'Confidence divided by the consequent''s share of all baskets. 1 means that the sides are independent.';
COMMENT ON VIEW {{schema}}.segments IS 'One row per segment of a run with --by.';
COMMENT ON COLUMN {{schema}}.segments."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.segments."segment" IS 'The value of --by, or (none).';
COMMENT ON COLUMN {{schema}}.segments."basket_count" IS 'The segment''s baskets, its N.';
COMMENT ON COLUMN {{schema}}.segments."item_count" IS 'Distinct items in its baskets, frequent or not.';
COMMENT ON COLUMN {{schema}}.segments."min_count" IS 'The fewest of its baskets that a stored itemset is in.';
COMMENT ON COLUMN {{schema}}.segments."itemset_count" IS 'The number of its frequent itemsets.';
COMMENT ON COLUMN {{schema}}.segments."rule_count" IS 'The number of its rules.';
COMMENT ON COLUMN {{schema}}.segments."contrast_count" IS 'The number of its contrasts. NULL for release 0.1.0.';
COMMENT ON VIEW {{schema}}.segment_itemsets IS 'One row per segment and frequent itemset of it.';
COMMENT ON COLUMN {{schema}}.segment_itemsets."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.segment_itemsets."segment" IS 'The value of --by, or (none).';
COMMENT ON COLUMN {{schema}}.segment_itemsets."itemset_id" IS 'The itemset within its run.';
COMMENT ON COLUMN {{schema}}.segment_itemsets."items" IS 'The labels in code point order, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.segment_itemsets."size" IS 'The number of items.';
COMMENT ON COLUMN {{schema}}.segment_itemsets."support_count" IS 'Baskets that hold all the items.';
COMMENT ON COLUMN {{schema}}.segment_itemsets."support" IS 'Share of all baskets that hold all the items.';
COMMENT ON VIEW {{schema}}.latest_segment_itemsets IS 'The segment_itemsets of the newest run of each name.';
COMMENT ON COLUMN {{schema}}.latest_segment_itemsets."name" IS 'The job''s name. The latest_ views show the newest run of each name.';
COMMENT ON COLUMN {{schema}}.latest_segment_itemsets."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.latest_segment_itemsets."segment" IS 'The value of --by, or (none).';
COMMENT ON COLUMN {{schema}}.latest_segment_itemsets."itemset_id" IS 'The itemset within its run.';
COMMENT ON COLUMN {{schema}}.latest_segment_itemsets."items" IS 'The labels in code point order, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.latest_segment_itemsets."size" IS 'The number of items.';
COMMENT ON COLUMN {{schema}}.latest_segment_itemsets."support_count" IS 'Baskets that hold all the items.';
COMMENT ON COLUMN {{schema}}.latest_segment_itemsets."support" IS 'Share of all baskets that hold all the items.';
COMMENT ON VIEW {{schema}}.segment_rules IS 'One row per segment and rule of it.';
COMMENT ON COLUMN {{schema}}.segment_rules."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.segment_rules."segment" IS 'The value of --by, or (none).';
COMMENT ON COLUMN {{schema}}.segment_rules."rule_id" IS 'The rule within its run: the antecedent''s itemset_id times 100,000,000, plus the consequent''s.';
COMMENT ON COLUMN {{schema}}.segment_rules."rule_key" IS 'A hash of the two sides'' item keys. The same rule has the same key in every run.';
COMMENT ON COLUMN {{schema}}.segment_rules."antecedent" IS 'The left side''s labels in code point order, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.segment_rules."consequent" IS 'The right side''s labels in code point order, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.segment_rules."antecedent_size" IS 'The number of items in the antecedent.';
COMMENT ON COLUMN {{schema}}.segment_rules."consequent_size" IS 'The number of items in the consequent.';
COMMENT ON COLUMN {{schema}}.segment_rules."support_count" IS 'Baskets that hold both sides.';
COMMENT ON COLUMN {{schema}}.segment_rules."antecedent_count" IS 'Baskets that hold the antecedent.';
COMMENT ON COLUMN {{schema}}.segment_rules."consequent_count" IS 'Baskets that hold the consequent.';
COMMENT ON COLUMN {{schema}}.segment_rules."support" IS 'Share of all baskets that hold both sides.';
COMMENT ON COLUMN {{schema}}.segment_rules."confidence" IS 'Share of the baskets with the antecedent that also hold the consequent.';
COMMENT ON COLUMN {{schema}}.segment_rules."lift" IS 'Confidence divided by the consequent''s share of all baskets. 1 means that the sides are independent.';
COMMENT ON COLUMN {{schema}}.segment_rules."coverage" IS 'Share of all baskets that hold the antecedent.';
COMMENT ON COLUMN {{schema}}.segment_rules."leverage" IS 'Support, less the support that independent sides would have.';
COMMENT ON COLUMN {{schema}}.segment_rules."conviction" IS 'How many times as often the rule would fail if the sides were independent. NULL if it never fails.';
COMMENT ON COLUMN {{schema}}.segment_rules."added_value" IS 'Confidence, less the consequent''s share of all baskets.';
COMMENT ON COLUMN {{schema}}.segment_rules."certainty" IS 'Added value as a share of the most that could be added.';
COMMENT ON COLUMN {{schema}}.segment_rules."zhang" IS 'Confidence with the antecedent less confidence without it, divided by the larger of the two.';
COMMENT ON COLUMN {{schema}}.segment_rules."odds_ratio" IS 'The odds of the consequent with the antecedent, divided by its odds without.';
COMMENT ON COLUMN {{schema}}.segment_rules."yules_q" IS 'The odds ratio, brought to a range of -1 to 1.';
COMMENT ON COLUMN {{schema}}.segment_rules."relative_risk" IS 'The consequent''s rate with the antecedent, divided by its rate without.';
COMMENT ON COLUMN {{schema}}.segment_rules."phi" IS 'The correlation between holding the antecedent and holding the consequent.';
COMMENT ON COLUMN {{schema}}.segment_rules."chi_squared" IS 'Pearson''s statistic for the 2x2 table, without a continuity correction.';
COMMENT ON COLUMN {{schema}}.segment_rules."mutual_information" IS 'The bits that one side tells about the other.';
COMMENT ON COLUMN {{schema}}.segment_rules."jaccard" IS 'Share of the baskets with either side that hold both.';
COMMENT ON COLUMN {{schema}}.segment_rules."cosine" IS 'The geometric mean of the confidences in both directions.';
COMMENT ON COLUMN {{schema}}.segment_rules."kulczynski" IS 'The mean of the confidences in both directions.';
COMMENT ON COLUMN {{schema}}.segment_rules."all_confidence" IS 'The lower of the confidences in both directions.';
COMMENT ON COLUMN {{schema}}.segment_rules."max_confidence" IS 'The higher of the confidences in both directions.';
COMMENT ON COLUMN {{schema}}.segment_rules."imbalance" IS 'How unequally common the sides are.';
COMMENT ON COLUMN {{schema}}.segment_rules."null_count" IS 'Baskets that hold neither side.';
COMMENT ON COLUMN {{schema}}.segment_rules."p_value" IS 'With --statistics: Fisher''s exact test, one-sided and uncorrected.';
COMMENT ON COLUMN {{schema}}.segment_rules."improvement" IS 'With --statistics: confidence, less the best of any smaller antecedent.';
COMMENT ON COLUMN {{schema}}.segment_rules."customer_count" IS 'With --customer: the customers whose baskets hold both sides.';
COMMENT ON COLUMN {{schema}}.segment_rules."top_customer_baskets" IS 'With --customer: the most such baskets of one customer.';
COMMENT ON COLUMN {{schema}}.segment_rules."holdout_count" IS 'With a holdout: held-out baskets that hold both sides.';
COMMENT ON COLUMN {{schema}}.segment_rules."holdout_confidence" IS 'With a holdout: confidence in the held-out baskets.';
COMMENT ON COLUMN {{schema}}.segment_rules."holdout_lift" IS 'With a holdout: lift in the held-out baskets.';
COMMENT ON COLUMN {{schema}}.segment_rules."holds" IS 'With a holdout: whether the rule is significant there, after Holm''s correction.';
COMMENT ON COLUMN {{schema}}.segment_rules."folds_found" IS 'With --folds: training parts in which the rule meets the thresholds.';
COMMENT ON COLUMN {{schema}}.segment_rules."folds_held" IS 'With --folds: test parts in which its lift is more than basket size gives.';
COMMENT ON COLUMN {{schema}}.segment_rules."revenue" IS 'With --value: the value of the rule''s items in the baskets that hold them all.';
COMMENT ON COLUMN {{schema}}.segment_rules."opportunity" IS 'With --value: what baskets with only the antecedent might add, beyond what baskets of their size buy anyway.';
COMMENT ON COLUMN {{schema}}.segment_rules."expected_count" IS 'Baskets that would hold both sides by chance, given their sizes.';
COMMENT ON COLUMN {{schema}}.segment_rules."adjusted_lift" IS 'support_count divided by expected_count: the lift that basket size does not explain.';
COMMENT ON COLUMN {{schema}}.segment_rules."adjusted_p_value" IS 'The p-value that allows for basket size and customers, uncorrected.';
COMMENT ON COLUMN {{schema}}.segment_rules."holdout_adjusted_lift" IS 'With a holdout: adjusted_lift in the held-out baskets.';
COMMENT ON VIEW {{schema}}.latest_segment_rules IS 'The segment_rules of the newest run of each name.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."name" IS 'The job''s name. The latest_ views show the newest run of each name.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."segment" IS 'The value of --by, or (none).';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."rule_id" IS 'The rule within its run: the antecedent''s itemset_id times 100,000,000, plus the consequent''s.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."rule_key" IS 'A hash of the two sides'' item keys. The same rule has the same key in every run.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."antecedent" IS 'The left side''s labels in code point order, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."consequent" IS 'The right side''s labels in code point order, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."antecedent_size" IS 'The number of items in the antecedent.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."consequent_size" IS 'The number of items in the consequent.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."support_count" IS 'Baskets that hold both sides.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."antecedent_count" IS 'Baskets that hold the antecedent.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."consequent_count" IS 'Baskets that hold the consequent.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."support" IS 'Share of all baskets that hold both sides.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."confidence" IS 'Share of the baskets with the antecedent that also hold the consequent.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."lift" IS 'Confidence divided by the consequent''s share of all baskets. 1 means that the sides are independent.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."coverage" IS 'Share of all baskets that hold the antecedent.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."leverage" IS 'Support, less the support that independent sides would have.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."conviction" IS 'How many times as often the rule would fail if the sides were independent. NULL if it never fails.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."added_value" IS 'Confidence, less the consequent''s share of all baskets.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."certainty" IS 'Added value as a share of the most that could be added.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."zhang" IS 'Confidence with the antecedent less confidence without it, divided by the larger of the two.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."odds_ratio" IS 'The odds of the consequent with the antecedent, divided by its odds without.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."yules_q" IS 'The odds ratio, brought to a range of -1 to 1.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."relative_risk" IS 'The consequent''s rate with the antecedent, divided by its rate without.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."phi" IS 'The correlation between holding the antecedent and holding the consequent.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."chi_squared" IS 'Pearson''s statistic for the 2x2 table, without a continuity correction.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."mutual_information" IS 'The bits that one side tells about the other.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."jaccard" IS 'Share of the baskets with either side that hold both.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."cosine" IS 'The geometric mean of the confidences in both directions.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."kulczynski" IS 'The mean of the confidences in both directions.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."all_confidence" IS 'The lower of the confidences in both directions.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."max_confidence" IS 'The higher of the confidences in both directions.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."imbalance" IS 'How unequally common the sides are.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."null_count" IS 'Baskets that hold neither side.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."p_value" IS 'With --statistics: Fisher''s exact test, one-sided and uncorrected.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."improvement" IS 'With --statistics: confidence, less the best of any smaller antecedent.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."customer_count" IS 'With --customer: the customers whose baskets hold both sides.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."top_customer_baskets" IS 'With --customer: the most such baskets of one customer.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."holdout_count" IS 'With a holdout: held-out baskets that hold both sides.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."holdout_confidence" IS 'With a holdout: confidence in the held-out baskets.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."holdout_lift" IS 'With a holdout: lift in the held-out baskets.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."holds" IS 'With a holdout: whether the rule is significant there, after Holm''s correction.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."folds_found" IS 'With --folds: training parts in which the rule meets the thresholds.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."folds_held" IS 'With --folds: test parts in which its lift is more than basket size gives.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."revenue" IS 'With --value: the value of the rule''s items in the baskets that hold them all.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."opportunity" IS 'With --value: what baskets with only the antecedent might add, beyond what baskets of their size buy anyway.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."expected_count" IS 'Baskets that would hold both sides by chance, given their sizes.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."adjusted_lift" IS 'support_count divided by expected_count: the lift that basket size does not explain.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."adjusted_p_value" IS 'The p-value that allows for basket size and customers, uncorrected.';
COMMENT ON COLUMN {{schema}}.latest_segment_rules."holdout_adjusted_lift" IS 'With a holdout: adjusted_lift in the held-out baskets.';
COMMENT ON VIEW {{schema}}.exclusions IS 'With --exclusions, one row per pair of frequent items that meet significantly less than by chance.';
COMMENT ON COLUMN {{schema}}.exclusions."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.exclusions."item_a" IS 'The label that is first in code point order.';
COMMENT ON COLUMN {{schema}}.exclusions."item_b" IS 'The label that is second in code point order.';
COMMENT ON COLUMN {{schema}}.exclusions."support_count" IS 'Baskets that hold both items.';
COMMENT ON COLUMN {{schema}}.exclusions."expected_count" IS 'Baskets that would hold both sides by chance, given their sizes.';
COMMENT ON COLUMN {{schema}}.exclusions."lift" IS 'support_count divided by the count that independent items would have, whatever the baskets'' sizes.';
COMMENT ON COLUMN {{schema}}.exclusions."p_value" IS 'Fisher''s exact test for so few baskets with both, one-sided and uncorrected.';
COMMENT ON COLUMN {{schema}}.exclusions."item_a_key" IS 'The key of item_a.';
COMMENT ON COLUMN {{schema}}.exclusions."item_b_key" IS 'The key of item_b.';
COMMENT ON COLUMN {{schema}}.exclusions."item_a_count" IS 'Baskets that hold item_a.';
COMMENT ON COLUMN {{schema}}.exclusions."item_b_count" IS 'Baskets that hold item_b.';
COMMENT ON COLUMN {{schema}}.exclusions."adjusted_lift" IS 'support_count divided by expected_count: the lift that basket size does not explain.';
COMMENT ON COLUMN {{schema}}.exclusions."adjusted_p_value" IS 'The p-value that allows for basket size and customers, uncorrected.';
COMMENT ON COLUMN {{schema}}.exclusions."shared_category" IS 'With --category: the finest category that both items are in.';
COMMENT ON VIEW {{schema}}.stored_finding_rows IS 'One row per finding, pooled or of a segment.';
COMMENT ON COLUMN {{schema}}.stored_finding_rows."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.stored_finding_rows."segment" IS 'The value of --by, or (none).';
COMMENT ON COLUMN {{schema}}.stored_finding_rows."rank" IS '1 for the finding that is strongest and most common.';
COMMENT ON COLUMN {{schema}}.stored_finding_rows."rule_id" IS 'The rule that stands for its family of items.';
COMMENT ON COLUMN {{schema}}.stored_finding_rows."sentence" IS 'The finding in words.';
COMMENT ON COLUMN {{schema}}.stored_finding_rows."antecedent" IS 'The labels of that rule''s left side, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.stored_finding_rows."consequent" IS 'The label of its right side.';
COMMENT ON COLUMN {{schema}}.stored_finding_rows."related_items" IS 'The labels of the family''s other items, from the most closely tied.';
COMMENT ON COLUMN {{schema}}.stored_finding_rows."support_count" IS 'Baskets that hold both sides.';
COMMENT ON COLUMN {{schema}}.stored_finding_rows."support" IS 'The rule''s support.';
COMMENT ON COLUMN {{schema}}.stored_finding_rows."confidence" IS 'The rule''s confidence.';
COMMENT ON COLUMN {{schema}}.stored_finding_rows."lift" IS 'The rule''s lift.';
COMMENT ON VIEW {{schema}}.findings IS 'One row per family of items that stands out.';
COMMENT ON COLUMN {{schema}}.findings."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.findings."rank" IS '1 for the finding that is strongest and most common.';
COMMENT ON COLUMN {{schema}}.findings."rule_id" IS 'The rule that stands for its family of items.';
COMMENT ON COLUMN {{schema}}.findings."sentence" IS 'The finding in words.';
COMMENT ON COLUMN {{schema}}.findings."antecedent" IS 'The labels of that rule''s left side, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.findings."consequent" IS 'The label of its right side.';
COMMENT ON COLUMN {{schema}}.findings."related_items" IS 'The labels of the family''s other items, from the most closely tied.';
COMMENT ON COLUMN {{schema}}.findings."support_count" IS 'Baskets that hold both sides.';
COMMENT ON COLUMN {{schema}}.findings."support" IS 'The rule''s support.';
COMMENT ON COLUMN {{schema}}.findings."confidence" IS 'The rule''s confidence.';
COMMENT ON COLUMN {{schema}}.findings."lift" IS 'The rule''s lift.';
COMMENT ON VIEW {{schema}}.latest_findings IS 'The findings of the newest run of each name.';
COMMENT ON COLUMN {{schema}}.latest_findings."name" IS 'The job''s name. The latest_ views show the newest run of each name.';
COMMENT ON COLUMN {{schema}}.latest_findings."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.latest_findings."rank" IS '1 for the finding that is strongest and most common.';
COMMENT ON COLUMN {{schema}}.latest_findings."rule_id" IS 'The rule that stands for its family of items.';
COMMENT ON COLUMN {{schema}}.latest_findings."sentence" IS 'The finding in words.';
COMMENT ON COLUMN {{schema}}.latest_findings."antecedent" IS 'The labels of that rule''s left side, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.latest_findings."consequent" IS 'The label of its right side.';
COMMENT ON COLUMN {{schema}}.latest_findings."related_items" IS 'The labels of the family''s other items, from the most closely tied.';
COMMENT ON COLUMN {{schema}}.latest_findings."support_count" IS 'Baskets that hold both sides.';
COMMENT ON COLUMN {{schema}}.latest_findings."support" IS 'The rule''s support.';
COMMENT ON COLUMN {{schema}}.latest_findings."confidence" IS 'The rule''s confidence.';
COMMENT ON COLUMN {{schema}}.latest_findings."lift" IS 'The rule''s lift.';
COMMENT ON VIEW {{schema}}.segment_findings IS 'One row per segment and finding of it.';
COMMENT ON COLUMN {{schema}}.segment_findings."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.segment_findings."segment" IS 'The value of --by, or (none).';
COMMENT ON COLUMN {{schema}}.segment_findings."rank" IS '1 for the finding that is strongest and most common.';
COMMENT ON COLUMN {{schema}}.segment_findings."rule_id" IS 'The rule that stands for its family of items.';
COMMENT ON COLUMN {{schema}}.segment_findings."sentence" IS 'The finding in words.';
COMMENT ON COLUMN {{schema}}.segment_findings."antecedent" IS 'The labels of that rule''s left side, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.segment_findings."consequent" IS 'The label of its right side.';
COMMENT ON COLUMN {{schema}}.segment_findings."related_items" IS 'The labels of the family''s other items, from the most closely tied.';
COMMENT ON COLUMN {{schema}}.segment_findings."support_count" IS 'Baskets that hold both sides.';
COMMENT ON COLUMN {{schema}}.segment_findings."support" IS 'The rule''s support.';
COMMENT ON COLUMN {{schema}}.segment_findings."confidence" IS 'The rule''s confidence.';
COMMENT ON COLUMN {{schema}}.segment_findings."lift" IS 'The rule''s lift.';
COMMENT ON VIEW {{schema}}.latest_segment_findings IS 'The segment_findings of the newest run of each name.';
COMMENT ON COLUMN {{schema}}.latest_segment_findings."name" IS 'The job''s name. The latest_ views show the newest run of each name.';
COMMENT ON COLUMN {{schema}}.latest_segment_findings."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.latest_segment_findings."segment" IS 'The value of --by, or (none).';
COMMENT ON COLUMN {{schema}}.latest_segment_findings."rank" IS '1 for the finding that is strongest and most common.';
COMMENT ON COLUMN {{schema}}.latest_segment_findings."rule_id" IS 'The rule that stands for its family of items.';
COMMENT ON COLUMN {{schema}}.latest_segment_findings."sentence" IS 'The finding in words.';
COMMENT ON COLUMN {{schema}}.latest_segment_findings."antecedent" IS 'The labels of that rule''s left side, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.latest_segment_findings."consequent" IS 'The label of its right side.';
COMMENT ON COLUMN {{schema}}.latest_segment_findings."related_items" IS 'The labels of the family''s other items, from the most closely tied.';
COMMENT ON COLUMN {{schema}}.latest_segment_findings."support_count" IS 'Baskets that hold both sides.';
COMMENT ON COLUMN {{schema}}.latest_segment_findings."support" IS 'The rule''s support.';
COMMENT ON COLUMN {{schema}}.latest_segment_findings."confidence" IS 'The rule''s confidence.';
COMMENT ON COLUMN {{schema}}.latest_segment_findings."lift" IS 'The rule''s lift.';
COMMENT ON VIEW {{schema}}.companions IS 'With --companions, one row per item and companion of it.';
COMMENT ON COLUMN {{schema}}.companions."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.companions."item_key" IS 'The item''s key.';
COMMENT ON COLUMN {{schema}}.companions."item" IS 'The item''s label.';
COMMENT ON COLUMN {{schema}}.companions."rank" IS '1 for its best companion.';
COMMENT ON COLUMN {{schema}}.companions."companion_key" IS 'The companion''s key.';
COMMENT ON COLUMN {{schema}}.companions."companion" IS 'The companion''s label.';
COMMENT ON COLUMN {{schema}}.companions."support_count" IS 'Baskets that hold both.';
COMMENT ON COLUMN {{schema}}.companions."confidence" IS 'The share of the item''s baskets that hold the companion.';
COMMENT ON COLUMN {{schema}}.companions."lift" IS 'That share, divided by the companion''s share of all baskets.';
COMMENT ON COLUMN {{schema}}.companions."basis" IS 'together, or what filled up a short list: category or best_sellers.';
COMMENT ON COLUMN {{schema}}.companions."item_count" IS 'Baskets that hold the item.';
COMMENT ON VIEW {{schema}}.latest_companions IS 'The companions of the newest run of each name.';
COMMENT ON COLUMN {{schema}}.latest_companions."name" IS 'The job''s name. The latest_ views show the newest run of each name.';
COMMENT ON COLUMN {{schema}}.latest_companions."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.latest_companions."item_key" IS 'The item''s key.';
COMMENT ON COLUMN {{schema}}.latest_companions."item" IS 'The item''s label.';
COMMENT ON COLUMN {{schema}}.latest_companions."rank" IS '1 for its best companion.';
COMMENT ON COLUMN {{schema}}.latest_companions."companion_key" IS 'The companion''s key.';
COMMENT ON COLUMN {{schema}}.latest_companions."companion" IS 'The companion''s label.';
COMMENT ON COLUMN {{schema}}.latest_companions."support_count" IS 'Baskets that hold both.';
COMMENT ON COLUMN {{schema}}.latest_companions."confidence" IS 'The share of the item''s baskets that hold the companion.';
COMMENT ON COLUMN {{schema}}.latest_companions."lift" IS 'That share, divided by the companion''s share of all baskets.';
COMMENT ON COLUMN {{schema}}.latest_companions."basis" IS 'together, or what filled up a short list: category or best_sellers.';
COMMENT ON COLUMN {{schema}}.latest_companions."item_count" IS 'Baskets that hold the item.';
COMMENT ON VIEW {{schema}}.contrasts IS 'With --by, one row per segment and item or rule whose rate there differs from the rest.';
COMMENT ON COLUMN {{schema}}.contrasts."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.contrasts."rank" IS '1 for the clearest contrast of the run.';
COMMENT ON COLUMN {{schema}}.contrasts."segment" IS 'The segment that differs from the rest.';
COMMENT ON COLUMN {{schema}}.contrasts."kind" IS 'item or rule.';
COMMENT ON COLUMN {{schema}}.contrasts."items" IS 'The item''s label, or all of a rule''s in code point order, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.contrasts."antecedent" IS 'The labels of a rule''s left side.';
COMMENT ON COLUMN {{schema}}.contrasts."consequent" IS 'The label of a rule''s right side.';
COMMENT ON COLUMN {{schema}}.contrasts."direction" IS 'up or down.';
COMMENT ON COLUMN {{schema}}.contrasts."rate" IS 'The item''s support, or the rule''s confidence, in the segment.';
COMMENT ON COLUMN {{schema}}.contrasts."rest_rate" IS 'The same in all other segments together.';
COMMENT ON COLUMN {{schema}}.contrasts."ratio" IS 'rate divided by rest_rate, or NULL where that is 0.';
COMMENT ON COLUMN {{schema}}.contrasts."support_count" IS 'The segment''s baskets that hold all the items.';
COMMENT ON COLUMN {{schema}}.contrasts."basket_count" IS 'The segment''s baskets that the rate is of: all, or those with the left side.';
COMMENT ON COLUMN {{schema}}.contrasts."expected_count" IS 'support_count by chance, given the sizes of the segment''s baskets.';
COMMENT ON COLUMN {{schema}}.contrasts."adjusted_p_value" IS 'The p-value that allows for basket size and customers, uncorrected.';
COMMENT ON COLUMN {{schema}}.contrasts."item_key" IS 'The key of the item, or of a rule''s right side.';
COMMENT ON COLUMN {{schema}}.contrasts."rule_key" IS 'A rule''s key, as in rules and segment_rules.';
COMMENT ON COLUMN {{schema}}.contrasts."first_item" IS 'The first label of a rule''s left side.';
COMMENT ON COLUMN {{schema}}.contrasts."second_item" IS 'Its second label, if it has two.';
COMMENT ON VIEW {{schema}}.latest_contrasts IS 'The contrasts of the newest run of each name.';
COMMENT ON COLUMN {{schema}}.latest_contrasts."name" IS 'The job''s name. The latest_ views show the newest run of each name.';
COMMENT ON COLUMN {{schema}}.latest_contrasts."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.latest_contrasts."rank" IS '1 for the clearest contrast of the run.';
COMMENT ON COLUMN {{schema}}.latest_contrasts."segment" IS 'The segment that differs from the rest.';
COMMENT ON COLUMN {{schema}}.latest_contrasts."kind" IS 'item or rule.';
COMMENT ON COLUMN {{schema}}.latest_contrasts."items" IS 'The item''s label, or all of a rule''s in code point order, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.latest_contrasts."antecedent" IS 'The labels of a rule''s left side.';
COMMENT ON COLUMN {{schema}}.latest_contrasts."consequent" IS 'The label of a rule''s right side.';
COMMENT ON COLUMN {{schema}}.latest_contrasts."direction" IS 'up or down.';
COMMENT ON COLUMN {{schema}}.latest_contrasts."rate" IS 'The item''s support, or the rule''s confidence, in the segment.';
COMMENT ON COLUMN {{schema}}.latest_contrasts."rest_rate" IS 'The same in all other segments together.';
COMMENT ON COLUMN {{schema}}.latest_contrasts."ratio" IS 'rate divided by rest_rate, or NULL where that is 0.';
COMMENT ON COLUMN {{schema}}.latest_contrasts."support_count" IS 'The segment''s baskets that hold all the items.';
COMMENT ON COLUMN {{schema}}.latest_contrasts."basket_count" IS 'The segment''s baskets that the rate is of: all, or those with the left side.';
COMMENT ON COLUMN {{schema}}.latest_contrasts."expected_count" IS 'support_count by chance, given the sizes of the segment''s baskets.';
COMMENT ON COLUMN {{schema}}.latest_contrasts."adjusted_p_value" IS 'The p-value that allows for basket size and customers, uncorrected.';
COMMENT ON COLUMN {{schema}}.latest_contrasts."item_key" IS 'The key of the item, or of a rule''s right side.';
COMMENT ON COLUMN {{schema}}.latest_contrasts."rule_key" IS 'A rule''s key, as in rules and segment_rules.';
COMMENT ON COLUMN {{schema}}.latest_contrasts."first_item" IS 'The first label of a rule''s left side.';
COMMENT ON COLUMN {{schema}}.latest_contrasts."second_item" IS 'Its second label, if it has two.';
COMMENT ON VIEW {{schema}}.recommendations IS 'One row per basket and item that `basketql recommend` last suggested from a run.';
COMMENT ON COLUMN {{schema}}.recommendations."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.recommendations."basket_id" IS 'The basket or the customer that was scored.';
COMMENT ON COLUMN {{schema}}.recommendations."rank" IS '1 for its best next item.';
COMMENT ON COLUMN {{schema}}.recommendations."item_key" IS 'The recommended item''s key.';
COMMENT ON COLUMN {{schema}}.recommendations."item" IS 'The recommended item''s label.';
COMMENT ON COLUMN {{schema}}.recommendations."rule_id" IS 'The rule behind the recommendation, or NULL for a companion.';
COMMENT ON COLUMN {{schema}}.recommendations."confidence" IS 'That rule''s or companion''s confidence.';
COMMENT ON COLUMN {{schema}}.recommendations."lift" IS 'That rule''s or companion''s lift.';
COMMENT ON COLUMN {{schema}}.recommendations."antecedent" IS 'The labels of the basket''s items that are the reason, if any.';
COMMENT ON COLUMN {{schema}}.recommendations."basis" IS 'rule, or the basis of the companion where no rule applies.';
COMMENT ON COLUMN {{schema}}.alembic_version.version_num IS 'The revision of these tables.';
