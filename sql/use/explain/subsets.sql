-- One row per item of a subset of a rule's items. The subset's id has a bit for each of them.
-- Unless some are chosen, they are all subsets of the antecedent, with and without the consequent.
SELECT itemset_id, code, 0 AS segment_id
FROM (SELECT {{ "unnest(%s) AS itemset_id" % (chosen | list) if chosen else "unnest([range, range + %d]) AS itemset_id FROM range(%d)" % (right, left + 1) }})
JOIN (SELECT unnest({{ codes }}) AS code, unnest(range({{ codes | length }})) AS place) ON itemset_id >> place & 1 = 1
