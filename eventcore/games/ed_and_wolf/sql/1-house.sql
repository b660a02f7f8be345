-- How often is the house finished?
-- The share of games in which Ed's room was placed before time ran out.
SELECT game_id, 'House finished' AS subject, game_id IN (
    SELECT game_id FROM events WHERE type = 'tile-placed' AND (data ->> 'tile') = 'eds-room'
) AS value
FROM played_out
