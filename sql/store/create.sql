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
CREATE VIEW {{schema}}.runs AS
SELECT stored_runs.run_id, stored_runs.run_uuid, stored_runs.name, stored_runs.finished_at, stored_runs.source, stored_runs.basket_count, stored_runs.item_count, stored_runs.min_count, stored_runs.min_confidence, stored_runs.itemset_count, stored_runs.rule_count, stored_runs.settings, stored_runs.line_counts
FROM stored_runs;
CREATE VIEW {{schema}}.itemsets AS
SELECT stored_itemsets.run_id, stored_itemsets.itemset_id, stored_itemsets.items, stored_itemsets.size, stored_itemsets.support_count, CAST(stored_itemsets.support_count AS DOUBLE PRECISION) / CAST(stored_runs.basket_count AS DOUBLE PRECISION) AS support
FROM stored_itemsets JOIN stored_runs ON stored_runs.run_id = stored_itemsets.run_id;
CREATE VIEW {{schema}}.itemset_items AS
SELECT stored_itemset_items.run_id, stored_itemset_items.itemset_id, stored_items.item_key, stored_items.item
FROM stored_itemset_items JOIN stored_items ON stored_itemset_items.run_id = stored_items.run_id AND stored_itemset_items.item_id = stored_items.item_id;
CREATE VIEW {{schema}}.rules AS
SELECT stored_rules.run_id, CAST(stored_rules.antecedent_id AS BIGINT) * 100000000 + stored_rules.consequent_id AS rule_id, to_hex((CAST(a.fingerprint | (1::BIGINT << 62) AS HUGEINT) << 64) | c.fingerprint) AS rule_key, a.items AS antecedent, c.items AS consequent, a.size AS antecedent_size, c.size AS consequent_size, stored_rules.support_count, a.support_count AS antecedent_count, c.support_count AS consequent_count, CAST(stored_rules.support_count AS DOUBLE PRECISION) / CAST(stored_runs.basket_count AS DOUBLE PRECISION) AS support, CAST(stored_rules.support_count AS DOUBLE PRECISION) / CAST(a.support_count AS DOUBLE PRECISION) AS confidence, (CAST(stored_rules.support_count AS DOUBLE PRECISION) * CAST(stored_runs.basket_count AS DOUBLE PRECISION)) / (CAST(a.support_count AS DOUBLE PRECISION) * CAST(c.support_count AS DOUBLE PRECISION)) AS lift
FROM stored_rules JOIN stored_itemsets AS a ON stored_rules.run_id = a.run_id AND stored_rules.antecedent_id = a.itemset_id JOIN stored_itemsets AS c ON stored_rules.run_id = c.run_id AND stored_rules.consequent_id = c.itemset_id JOIN stored_runs ON stored_runs.run_id = stored_rules.run_id;
CREATE VIEW {{schema}}.rule_items AS
SELECT stored_rules.run_id, CAST(stored_rules.antecedent_id AS BIGINT) * 100000000 + stored_rules.consequent_id AS rule_id, 'antecedent' AS side, itemset_items.item_key, itemset_items.item
FROM stored_rules JOIN (SELECT stored_itemset_items.run_id AS run_id, stored_itemset_items.itemset_id AS itemset_id, stored_items.item_key AS item_key, stored_items.item AS item
FROM stored_itemset_items JOIN stored_items ON stored_itemset_items.run_id = stored_items.run_id AND stored_itemset_items.item_id = stored_items.item_id) AS itemset_items ON stored_rules.run_id = itemset_items.run_id AND stored_rules.antecedent_id = itemset_items.itemset_id UNION ALL SELECT stored_rules.run_id, CAST(stored_rules.antecedent_id AS BIGINT) * 100000000 + stored_rules.consequent_id AS rule_id, 'consequent' AS side, itemset_items.item_key, itemset_items.item
FROM stored_rules JOIN (SELECT stored_itemset_items.run_id AS run_id, stored_itemset_items.itemset_id AS itemset_id, stored_items.item_key AS item_key, stored_items.item AS item
FROM stored_itemset_items JOIN stored_items ON stored_itemset_items.run_id = stored_items.run_id AND stored_itemset_items.item_id = stored_items.item_id) AS itemset_items ON stored_rules.run_id = itemset_items.run_id AND stored_rules.consequent_id = itemset_items.itemset_id;
CREATE VIEW {{schema}}.latest_itemsets AS
SELECT newest.name, itemsets.run_id, itemsets.itemset_id, itemsets.items, itemsets.size, itemsets.support_count, itemsets.support
FROM (SELECT stored_itemsets.run_id AS run_id, stored_itemsets.itemset_id AS itemset_id, stored_itemsets.items AS items, stored_itemsets.size AS size, stored_itemsets.support_count AS support_count, CAST(stored_itemsets.support_count AS DOUBLE PRECISION) / CAST(stored_runs.basket_count AS DOUBLE PRECISION) AS support
FROM stored_itemsets JOIN stored_runs ON stored_runs.run_id = stored_itemsets.run_id) AS itemsets JOIN (SELECT stored_runs.name AS name, max(stored_runs.run_id) AS run_id
FROM stored_runs GROUP BY stored_runs.name) AS newest ON itemsets.run_id = newest.run_id;
CREATE VIEW {{schema}}.latest_rules AS
SELECT newest.name, rules.run_id, rules.rule_id, rules.rule_key, rules.antecedent, rules.consequent, rules.antecedent_size, rules.consequent_size, rules.support_count, rules.antecedent_count, rules.consequent_count, rules.support, rules.confidence, rules.lift
FROM (SELECT stored_rules.run_id AS run_id, CAST(stored_rules.antecedent_id AS BIGINT) * 100000000 + stored_rules.consequent_id AS rule_id, to_hex((CAST(a.fingerprint | (1::BIGINT << 62) AS HUGEINT) << 64) | c.fingerprint) AS rule_key, a.items AS antecedent, c.items AS consequent, a.size AS antecedent_size, c.size AS consequent_size, stored_rules.support_count AS support_count, a.support_count AS antecedent_count, c.support_count AS consequent_count, CAST(stored_rules.support_count AS DOUBLE PRECISION) / CAST(stored_runs.basket_count AS DOUBLE PRECISION) AS support, CAST(stored_rules.support_count AS DOUBLE PRECISION) / CAST(a.support_count AS DOUBLE PRECISION) AS confidence, (CAST(stored_rules.support_count AS DOUBLE PRECISION) * CAST(stored_runs.basket_count AS DOUBLE PRECISION)) / (CAST(a.support_count AS DOUBLE PRECISION) * CAST(c.support_count AS DOUBLE PRECISION)) AS lift
FROM stored_rules JOIN stored_itemsets AS a ON stored_rules.run_id = a.run_id AND stored_rules.antecedent_id = a.itemset_id JOIN stored_itemsets AS c ON stored_rules.run_id = c.run_id AND stored_rules.consequent_id = c.itemset_id JOIN stored_runs ON stored_runs.run_id = stored_rules.run_id) AS rules JOIN (SELECT stored_runs.name AS name, max(stored_runs.run_id) AS run_id
FROM stored_runs GROUP BY stored_runs.name) AS newest ON rules.run_id = newest.run_id;
COMMENT ON TABLE {{schema}}.run_counter IS 'One row. Keeps a deleted run''s number from being used again.';
COMMENT ON COLUMN {{schema}}.run_counter."last_run_id" IS 'The highest run_id that has been given out.';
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
COMMENT ON TABLE {{schema}}.stored_rules IS 'One row per rule.';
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
COMMENT ON COLUMN {{schema}}.stored_runs."itemset_count" IS 'The number of frequent itemsets.';
COMMENT ON COLUMN {{schema}}.stored_runs."rule_count" IS 'The number of rules.';
COMMENT ON COLUMN {{schema}}.stored_runs."settings" IS 'The run''s options, as JSON.';
COMMENT ON COLUMN {{schema}}.stored_runs."line_counts" IS 'How many lines were read, used, repeated and left out, as JSON.';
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
COMMENT ON COLUMN {{schema}}.runs."itemset_count" IS 'The number of frequent itemsets.';
COMMENT ON COLUMN {{schema}}.runs."rule_count" IS 'The number of rules.';
COMMENT ON COLUMN {{schema}}.runs."settings" IS 'The run''s options, as JSON.';
COMMENT ON COLUMN {{schema}}.runs."line_counts" IS 'How many lines were read, used, repeated and left out, as JSON.';
COMMENT ON VIEW {{schema}}.itemsets IS 'One row per frequent itemset.';
COMMENT ON COLUMN {{schema}}.itemsets."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.itemsets."itemset_id" IS 'The itemset within its run.';
COMMENT ON COLUMN {{schema}}.itemsets."items" IS 'The labels in code point order, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.itemsets."size" IS 'The number of items.';
COMMENT ON COLUMN {{schema}}.itemsets."support_count" IS 'Baskets that hold all the items.';
COMMENT ON COLUMN {{schema}}.itemsets."support" IS 'Share of all baskets that hold all the items.';
COMMENT ON VIEW {{schema}}.itemset_items IS 'One row per item of an itemset.';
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
COMMENT ON VIEW {{schema}}.rule_items IS 'One row per item of a rule.';
COMMENT ON COLUMN {{schema}}.rule_items."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.rule_items."rule_id" IS 'The rule within its run: the antecedent''s itemset_id times 100,000,000, plus the consequent''s.';
COMMENT ON COLUMN {{schema}}.rule_items."side" IS 'antecedent or consequent.';
COMMENT ON COLUMN {{schema}}.rule_items."item_key" IS 'The item''s value in the source, as text. This is its identity.';
COMMENT ON COLUMN {{schema}}.rule_items."item" IS 'The item''s label.';
COMMENT ON VIEW {{schema}}.latest_itemsets IS 'The itemsets of the newest run of each name.';
COMMENT ON COLUMN {{schema}}.latest_itemsets."name" IS 'The job''s name. The latest_ views show the newest run of each name.';
COMMENT ON COLUMN {{schema}}.latest_itemsets."run_id" IS 'The run. A store never reuses a number.';
COMMENT ON COLUMN {{schema}}.latest_itemsets."itemset_id" IS 'The itemset within its run.';
COMMENT ON COLUMN {{schema}}.latest_itemsets."items" IS 'The labels in code point order, joined by a comma and a space.';
COMMENT ON COLUMN {{schema}}.latest_itemsets."size" IS 'The number of items.';
COMMENT ON COLUMN {{schema}}.latest_itemsets."support_count" IS 'Baskets that hold all the items.';
COMMENT ON COLUMN {{schema}}.latest_itemsets."support" IS 'Share of all baskets that hold all the items.';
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
COMMENT ON COLUMN {{schema}}.alembic_version.version_num IS 'The revision of these tables.';
