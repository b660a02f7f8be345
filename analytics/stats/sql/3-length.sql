-- How long is a game?
-- The moves in a game that was played to its end, chance's included.
SELECT game_id, 'Moves' AS subject, moves AS value FROM played_out
