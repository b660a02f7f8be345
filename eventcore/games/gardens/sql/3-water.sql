-- Where does the water come from?
-- The drops that all the players gained in a game, by source.
SELECT game_id, subject, coalesce(drops, 0) AS value
FROM played_out
CROSS JOIN (VALUES ('passing', 'Passing the pond'), ('rain', 'Rain'), ('spinner', 'The spinner'))
    AS sources (source, subject)
LEFT JOIN (SELECT game_id, source, count(*) AS drops FROM gardens.drops WHERE gained GROUP BY ALL)
    USING (game_id, source)
