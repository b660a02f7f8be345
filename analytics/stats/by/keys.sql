-- The keys of `seats.extra` and `games.extra`, and the games' own event and round if they have them.
-- A key that several have is the seats', or else the games' extra.
SELECT key, ['seat', 'game', 'own'][min(rank)] AS whose FROM (
    SELECT unnest(json_keys(extra)) AS key, 1 AS rank
    FROM (SELECT DISTINCT unnest(seat_extras) AS extra FROM counted)
    UNION ALL SELECT unnest(json_keys(extra)), 2 FROM (SELECT DISTINCT extra FROM counted)
    UNION ALL SELECT 'event', 3 FROM counted HAVING count(tournament) > 0
    UNION ALL SELECT 'round', 3 FROM counted HAVING count(round) > 0
) GROUP BY key ORDER BY min(rank) = 3, key
