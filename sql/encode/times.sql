-- One row: the times of the first and the last basket.
SELECT min(time)::STRING, max(time)::STRING FROM {{ baskets }}
