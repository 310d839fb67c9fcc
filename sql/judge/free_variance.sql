-- One row: the sum of p * (1 - p) over the items, where p is an item's share of the baskets.
SELECT sum(support_count::HUGEINT * ({{ baskets.basket_count }} - support_count)) / {{ baskets.basket_count ** 2 }}
FROM {{ baskets.item_counts }}{{ " WHERE code <= %d" % baskets.last_item_code if baskets.ancestors }}
