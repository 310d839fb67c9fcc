{% from "macros.sql" import union %}
-- One row per itemset: its labels in code point order, and a hash of its keys.
WITH RECURSIVE ranked AS (
    SELECT item_id, label, (row_number() OVER (ORDER BY label, item_key))::INTEGER AS rank,
           (md5_number_lower(item_key) >> 1)::BIGINT AS fingerprint, support_count
    FROM {{ items }}
),
{% if links %}
stems AS MATERIALIZED (
    -- An itemset is its stem plus the item whose label sorts last.
    SELECT itemset_id, (last & 4294967295)::INTEGER AS stem_id, (last >> 32)::INTEGER AS rank, support_count
    FROM (
        SELECT link.itemset_id, max(rank::BIGINT * 4294967296 + subset_id) AS last, max(link.support_count) AS support_count
        FROM {{ union(links) }} AS link JOIN ranked USING (item_id)
        GROUP BY link.itemset_id
    )
),
{% endif %}
labelled AS (
    SELECT item_id AS itemset_id, label AS items, 1 AS size, support_count, fingerprint FROM ranked
{% if links %}
    UNION ALL
    SELECT stems.itemset_id, stem.items || ', ' || last.label, stem.size + 1, stems.support_count,
           xor(stem.fingerprint, last.fingerprint)
    FROM labelled AS stem
    JOIN stems ON stems.stem_id = stem.itemset_id
    JOIN ranked AS last ON last.rank = stems.rank
{% endif %}
)
SELECT * FROM labelled
