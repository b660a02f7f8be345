-- Where does the time go?
-- The Time cards that a player spent in a game, by what took them.
SELECT game_id, subject, coalesce(cards, 0) / players AS value
FROM (SELECT game_id, players FROM played_out)
CROSS JOIN (
    VALUES ('draw', 'Drawn'), ('toll', 'Tolls'), ('ditch', 'Ditch'), ('lost-time', 'Lost time')
) AS causes (cause, subject)
LEFT JOIN (SELECT game_id, cause, sum(cards) AS cards FROM ed_and_wolf.time_spent GROUP BY ALL)
    USING (game_id, cause)
