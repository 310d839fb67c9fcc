-- One row: where in a Parquet file the pages and Bloom filters that its footer lists begin and end.
SELECT min(start), max(greatest(start + total_compressed_size, bloom_filter_offset + bloom_filter_length))
FROM (SELECT *, coalesce(dictionary_page_offset, data_page_offset) AS start FROM parquet_metadata({{ file }}))
