-- One row: the baskets of the median frequent item, which is about how long the bitmaps will be.
SELECT coalesce(quantile_disc(support_count, 0.9), 0) FROM {{ items }}
