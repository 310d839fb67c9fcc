-- One row per rule, as a test among all baskets of its segment.
SELECT {{ columns }}, -1 - segment_id AS among_id FROM {{ rules }}
