-- One row per basket, which holds each of its parts as one more item.
SELECT * {{ dialect.but }} (codes), {{ dialect.concat }}(codes, {{ dialect.array }}({% for first, number in numbers.items() %}{{ ", " if first }}{{ last_code + 1 + first }} + {{ number }}{% endfor %})) AS codes FROM {{ baskets }}
