-- One row per item and partner that is among its best {{ most }} in these pairs, ties included.
WITH sides AS NOT MATERIALIZED (
    SELECT first_id AS item_id, second_id AS other_id, together, score FROM {{ pairs }}
    UNION ALL
    SELECT second_id, first_id, together, score FROM {{ pairs }}
)
SELECT sides.*
FROM sides JOIN (SELECT item_id, max(score, {{ most }})[-1] AS lowest FROM sides GROUP BY item_id) USING (item_id)
WHERE score >= lowest
