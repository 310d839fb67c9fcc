-- One row per segment that has rules: how many, and how many of them hold in the held-out baskets.
SELECT segment, count(*), {{ "count(*) FILTER (holds)" if "holds" in details else "NULL" }} FROM {{ rules }} GROUP BY segment
