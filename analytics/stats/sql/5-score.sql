-- What do the players score together?
-- The score of a cooperative game that was played to its end.
SELECT game_id, 'Score' AS subject, score AS value
FROM played_out JOIN seats USING (game_id) WHERE cooperative AND seat = 1 AND score IS NOT NULL
