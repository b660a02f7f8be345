-- Does the seat matter?
-- Each seat's share of the games that one player won, or each team's of those that one team won.
-- It is the seat's own doing only if the players are equal or took turns in the seats.
WITH decided AS (
    FROM results WHERE (cause IS NULL OR (format <> 'log' AND in_seat_order)) AND NOT cooperative
)
SELECT game_id, 'Seat ' || seat AS subject, winners[1] = seat AS value
FROM (
    SELECT game_id, winners, unnest(range(1, players + 1)) AS seat
    FROM decided WHERE len(teams) = 0 AND len(winners) = 1
)
UNION ALL
SELECT game_id, 'Team ' || team, winner = team
FROM (
    SELECT game_id, teams[winners[1]] AS winner, unnest(list_distinct(teams)) AS team
    FROM decided WHERE len(teams) > 0 AND list_unique(list_select(teams, winners)) = 1
)
