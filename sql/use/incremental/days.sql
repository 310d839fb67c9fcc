-- One row per day: its lines.
SELECT {{ time }}::DATE, count(*) FROM {{ lines }} WHERE {{ time }} IS NOT NULL GROUP BY ALL
