-- One row per basket, which holds its part as one more item.
SELECT * {{ dialect.but }} (codes), {{ dialect.concat }}(codes, {{ dialect.array }}({{ last_code + 1 }} + {{ parts.number }})) AS codes FROM {{ baskets }}
