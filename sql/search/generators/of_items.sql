-- One row per item. One that is in every basket is as common as the empty set, and so is no generator.
SELECT item_id AS itemset_id, (support_count = {{ basket_count or "basket_count" }})::TINYINT AS distance FROM {{ items }}
