-- One row: the segments, and their itemsets and rules.
SELECT count(*), sum(itemset_count), sum(rule_count), sum(contrast_count)::BIGINT FROM {{ segments }}
