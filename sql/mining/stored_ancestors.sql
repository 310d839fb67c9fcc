-- One row per item or category, and frequent category that it is in.
SELECT member.item AS item_key, ancestor.item AS ancestor_key
FROM {{ baskets.ancestors }} AS ancestry
JOIN {{ baskets.dictionary }} AS member ON member.code = ancestry.code
JOIN (SELECT * FROM {{ baskets.dictionary }} SEMI JOIN {{ items }} USING (code)) AS ancestor ON ancestor.code = ancestry.ancestor
WHERE ancestry.segment IS NULL
