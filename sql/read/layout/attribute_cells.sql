{% from "read/text_macros.sql" import evened, trimmed %}
-- One row per cell that has a value: the place of its column, and its text. A frame with gaps has 1001.0 for 1001.
SELECT row_no, is_basket, place, cell
FROM (
    SELECT row_no, is_basket, place,
           CASE WHEN place IN {{ floats }} THEN regexp_replace(nullif(text, 'nan'), '[.]0$', '')
{% if is_typed_by_hand %}
                WHEN strlen(text) = length(text) AND text BETWEEN '!' AND '~' AND unicode(right(text, 1)) > 32 THEN text
                WHEN regexp_full_match(text, '[\x{ff0c}-\x{ff0e}\x{ff10}-\x{ff19}.,\d-]*[\x{ff10}-\x{ff19}][\x{ff0c}-\x{ff0e}.,\d]*') THEN {{ evened("text") }}
{% endif %}
                ELSE {{ trimmed("text") if is_typed_by_hand else "text" }} END COLLATE "binary" AS cell
    FROM (SELECT row_no, is_basket, generate_subscripts(cells, 1) AS place, unnest(cells) AS text FROM {{ rows }})
    {{ computed_once }}
)
WHERE cell <> ''
