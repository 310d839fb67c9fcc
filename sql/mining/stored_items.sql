-- One row per frequent item, as it is stored.
SELECT item_id, item_key, label AS item FROM {{ items }}
