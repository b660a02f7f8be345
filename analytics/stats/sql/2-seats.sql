-- Does the seat matter?
-- Each seat's share of the games that one player won. It is the seat's own doing only if the
-- players are equal or took turns in the seats.
SELECT game_id, 'Seat ' || seat AS subject, winners[1] = seat AS value
FROM (
    SELECT game_id, winners, cooperative, unnest(range(1, players + 1)) AS seat
    FROM results WHERE cause IS NULL OR (format <> 'log' AND in_seat_order)
)
WHERE len(winners) = 1 AND NOT cooperative
