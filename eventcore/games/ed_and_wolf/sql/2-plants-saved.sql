-- How many plants are saved?
-- The plants that a player had on going out.
SELECT game_id, 'Seat ' || seat AS subject, (data ->> 'plants')::INTEGER AS value
FROM events SEMI JOIN played_out USING (game_id) WHERE type = 'went-out'
