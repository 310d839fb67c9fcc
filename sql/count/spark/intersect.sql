-- One row per itemset and part: the bits that the words of its pairs have in common.
SELECT /*+ BROADCAST(path) */ itemset_id, part,
       sum(bit_count({% for step in range(steps) %}{{ " & " if step }}get(words, slot{{ step }} | word_no){% endfor %})) AS support_count
FROM (SELECT *, explode(sequence(0, {{ block_words - 1 }})) AS word_no FROM {{ bitmaps }})
JOIN {{ paths }} AS path USING (first_id)
GROUP BY itemset_id, part
