{% from "db/macros.sql" import in_batch %}
-- One row per basket of a slice. A customer's baskets are in one slice, so that slices add up.
SELECT * FROM {{ baskets }} WHERE {{ in_batch(key, batch, batches) }}
