-- What is the extra piece worth?
-- How often the player who took each spare piece won, in games of three.
SELECT game_id, 'Took the ' || piece AS subject, list_contains(winners, seat) AS value
FROM gardens.picks JOIN played_out USING (game_id)
