-- How often does winter win?
-- The share of games in which the last cloud came before anybody had planted everything.
SELECT game_id, 'Winter wins' AS subject, result = 'nobody' AS value FROM played_out
