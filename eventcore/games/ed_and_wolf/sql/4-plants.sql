-- Which plants go with winning?
-- How often the player who saved each plant won, in games that somebody won. Every plant counts
-- towards the win, so compare them with each other and not with 50%.
SELECT game_id, plant AS subject, list_contains(winners, seat) AS value
FROM ed_and_wolf.plants JOIN played_out USING (game_id) WHERE result = 'win'
