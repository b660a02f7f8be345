-- How do games end?
-- The share of games with each kind of result. A declared one, such as a forfeit, is its own kind.
WITH endings AS (
    SELECT game_id, coalesce(set_up.game, '') AS game, CASE coalesce(if(format = 'log', cause, NULL), result)
        WHEN 'win' THEN 'A win'
        WHEN 'draw' THEN 'A draw'
        WHEN 'nobody' THEN 'Nobody wins'
        ELSE 'Declared: ' || cause
    END AS ending
    FROM counted
)
SELECT game_id, subject, ending = subject AS value
FROM endings JOIN (SELECT DISTINCT game, ending AS subject FROM endings) USING (game)
