-- Which objects go with winning?
-- How often a player who bought each object won, in games that somebody won. Whoever is ahead can
-- afford more, so this is no proof of cause.
SELECT game_id, object AS subject, list_contains(winners, seat) AS value
FROM (SELECT DISTINCT game_id, seat, object FROM ed_and_wolf.purchases)
JOIN played_out USING (game_id) WHERE result = 'win'
