-- A results file as revision 0001 wrote it, without its comments.
CREATE SCHEMA mining;
CREATE TABLE mining.alembic_version (
    version_num VARCHAR(32) NOT NULL
);
CREATE TABLE mining.stored_runs (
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
CREATE TABLE mining.run_counter (
    last_run_id INTEGER NOT NULL
);
INSERT INTO mining.run_counter (last_run_id) VALUES (0);
CREATE TABLE mining.stored_items (
    run_id INTEGER NOT NULL,
    item_id INTEGER NOT NULL,
    item_key TEXT NOT NULL,
    item TEXT NOT NULL
);
CREATE TABLE mining.stored_itemsets (
    run_id INTEGER NOT NULL,
    itemset_id INTEGER NOT NULL,
    items TEXT NOT NULL,
    size INTEGER NOT NULL,
    support_count BIGINT NOT NULL,
    fingerprint BIGINT NOT NULL
);
CREATE TABLE mining.stored_itemset_items (
    run_id INTEGER NOT NULL,
    itemset_id INTEGER NOT NULL,
    item_id INTEGER NOT NULL
);
CREATE TABLE mining.stored_rules (
    run_id INTEGER NOT NULL,
    antecedent_id INTEGER NOT NULL,
    consequent_id INTEGER NOT NULL,
    support_count BIGINT NOT NULL
);
INSERT INTO mining.alembic_version (version_num) VALUES ('0001');
CREATE VIEW mining.runs AS
SELECT stored_runs.run_id, stored_runs.run_uuid, stored_runs.name, stored_runs.finished_at, stored_runs.source, stored_runs.basket_count, stored_runs.item_count, stored_runs.min_count, stored_runs.min_confidence, stored_runs.itemset_count, stored_runs.rule_count, stored_runs.settings, stored_runs.line_counts
FROM stored_runs;
CREATE VIEW mining.itemsets AS
SELECT stored_itemsets.run_id, stored_itemsets.itemset_id, stored_itemsets.items, stored_itemsets.size, stored_itemsets.support_count, CAST(stored_itemsets.support_count AS DOUBLE PRECISION) / CAST(stored_runs.basket_count AS DOUBLE PRECISION) AS support
FROM stored_itemsets JOIN stored_runs ON stored_runs.run_id = stored_itemsets.run_id;
CREATE VIEW mining.itemset_items AS
SELECT stored_itemset_items.run_id, stored_itemset_items.itemset_id, stored_items.item_key, stored_items.item
FROM stored_itemset_items JOIN stored_items ON stored_itemset_items.run_id = stored_items.run_id AND stored_itemset_items.item_id = stored_items.item_id;
CREATE VIEW mining.rules AS
SELECT stored_rules.run_id, CAST(stored_rules.antecedent_id AS BIGINT) * 100000000 + stored_rules.consequent_id AS rule_id, to_hex((CAST(a.fingerprint | (1::BIGINT << 62) AS HUGEINT) << 64) | c.fingerprint) AS rule_key, a.items AS antecedent, c.items AS consequent, a.size AS antecedent_size, c.size AS consequent_size, stored_rules.support_count, a.support_count AS antecedent_count, c.support_count AS consequent_count, CAST(stored_rules.support_count AS DOUBLE PRECISION) / CAST(stored_runs.basket_count AS DOUBLE PRECISION) AS support, CAST(stored_rules.support_count AS DOUBLE PRECISION) / CAST(a.support_count AS DOUBLE PRECISION) AS confidence, (CAST(stored_rules.support_count AS DOUBLE PRECISION) * CAST(stored_runs.basket_count AS DOUBLE PRECISION)) / (CAST(a.support_count AS DOUBLE PRECISION) * CAST(c.support_count AS DOUBLE PRECISION)) AS lift
FROM stored_rules JOIN stored_itemsets AS a ON stored_rules.run_id = a.run_id AND stored_rules.antecedent_id = a.itemset_id JOIN stored_itemsets AS c ON stored_rules.run_id = c.run_id AND stored_rules.consequent_id = c.itemset_id JOIN stored_runs ON stored_runs.run_id = stored_rules.run_id;
CREATE VIEW mining.rule_items AS
SELECT stored_rules.run_id, CAST(stored_rules.antecedent_id AS BIGINT) * 100000000 + stored_rules.consequent_id AS rule_id, 'antecedent' AS side, itemset_items.item_key, itemset_items.item
FROM stored_rules JOIN (SELECT stored_itemset_items.run_id AS run_id, stored_itemset_items.itemset_id AS itemset_id, stored_items.item_key AS item_key, stored_items.item AS item
FROM stored_itemset_items JOIN stored_items ON stored_itemset_items.run_id = stored_items.run_id AND stored_itemset_items.item_id = stored_items.item_id) AS itemset_items ON stored_rules.run_id = itemset_items.run_id AND stored_rules.antecedent_id = itemset_items.itemset_id UNION ALL SELECT stored_rules.run_id, CAST(stored_rules.antecedent_id AS BIGINT) * 100000000 + stored_rules.consequent_id AS rule_id, 'consequent' AS side, itemset_items.item_key, itemset_items.item
FROM stored_rules JOIN (SELECT stored_itemset_items.run_id AS run_id, stored_itemset_items.itemset_id AS itemset_id, stored_items.item_key AS item_key, stored_items.item AS item
FROM stored_itemset_items JOIN stored_items ON stored_itemset_items.run_id = stored_items.run_id AND stored_itemset_items.item_id = stored_items.item_id) AS itemset_items ON stored_rules.run_id = itemset_items.run_id AND stored_rules.consequent_id = itemset_items.itemset_id;
CREATE VIEW mining.latest_itemsets AS
SELECT newest.name, itemsets.run_id, itemsets.itemset_id, itemsets.items, itemsets.size, itemsets.support_count, itemsets.support
FROM (SELECT stored_itemsets.run_id AS run_id, stored_itemsets.itemset_id AS itemset_id, stored_itemsets.items AS items, stored_itemsets.size AS size, stored_itemsets.support_count AS support_count, CAST(stored_itemsets.support_count AS DOUBLE PRECISION) / CAST(stored_runs.basket_count AS DOUBLE PRECISION) AS support
FROM stored_itemsets JOIN stored_runs ON stored_runs.run_id = stored_itemsets.run_id) AS itemsets JOIN (SELECT stored_runs.name AS name, max(stored_runs.run_id) AS run_id
FROM stored_runs GROUP BY stored_runs.name) AS newest ON itemsets.run_id = newest.run_id;
CREATE VIEW mining.latest_rules AS
SELECT newest.name, rules.run_id, rules.rule_id, rules.rule_key, rules.antecedent, rules.consequent, rules.antecedent_size, rules.consequent_size, rules.support_count, rules.antecedent_count, rules.consequent_count, rules.support, rules.confidence, rules.lift
FROM (SELECT stored_rules.run_id AS run_id, CAST(stored_rules.antecedent_id AS BIGINT) * 100000000 + stored_rules.consequent_id AS rule_id, to_hex((CAST(a.fingerprint | (1::BIGINT << 62) AS HUGEINT) << 64) | c.fingerprint) AS rule_key, a.items AS antecedent, c.items AS consequent, a.size AS antecedent_size, c.size AS consequent_size, stored_rules.support_count AS support_count, a.support_count AS antecedent_count, c.support_count AS consequent_count, CAST(stored_rules.support_count AS DOUBLE PRECISION) / CAST(stored_runs.basket_count AS DOUBLE PRECISION) AS support, CAST(stored_rules.support_count AS DOUBLE PRECISION) / CAST(a.support_count AS DOUBLE PRECISION) AS confidence, (CAST(stored_rules.support_count AS DOUBLE PRECISION) * CAST(stored_runs.basket_count AS DOUBLE PRECISION)) / (CAST(a.support_count AS DOUBLE PRECISION) * CAST(c.support_count AS DOUBLE PRECISION)) AS lift
FROM stored_rules JOIN stored_itemsets AS a ON stored_rules.run_id = a.run_id AND stored_rules.antecedent_id = a.itemset_id JOIN stored_itemsets AS c ON stored_rules.run_id = c.run_id AND stored_rules.consequent_id = c.itemset_id JOIN stored_runs ON stored_runs.run_id = stored_rules.run_id) AS rules JOIN (SELECT stored_runs.name AS name, max(stored_runs.run_id) AS run_id
FROM stored_runs GROUP BY stored_runs.name) AS newest ON rules.run_id = newest.run_id;
INSERT INTO mining.stored_runs VALUES (1, '95068e47-1c82-497c-bb3e-fac1417082ff', 'default', '2027-01-02 13:43:24.984285', 'orders.csv', 3, 2, 1, '0.5'::DOUBLE, 3, 2, '{"table": null, "query": null, "basket": "basket_id", "item": "item", "where": null, "min_support": 0.01, "min_count": null, "min_confidence": 0.5, "min_lift": null, "max_length": null, "max_antecedent": null, "max_consequent": null, "max_basket_size": null, "max_itemsets": 20000000, "max_rules": 100000000}', '{"read": 5, "used": 5, "repeated": 0, "without_item": 0, "without_basket": 0, "in_large_baskets": 0, "large_baskets": 0}');
INSERT INTO mining.stored_items VALUES (1, 0, 'b', 'b'), (1, 1, 'a', 'a');
INSERT INTO mining.stored_itemsets VALUES (1, 1, 'a', 1, 3, 3500206983725506968), (1, 0, 'b', 1, 2, 5164389325488417693), (1, 2, 'a, b', 2, 2, 8590795570988354053);
INSERT INTO mining.stored_itemset_items VALUES (1, 0, 0), (1, 1, 1), (1, 2, 1), (1, 2, 0);
INSERT INTO mining.stored_rules VALUES (1, 0, 1, 2), (1, 1, 0, 2);
UPDATE mining.run_counter SET last_run_id = 1;
