-- The columns of `Seats`. A seat's duels overlap in three ways:
--   games of one cluster with the same seating may be one game over again;
--   a team's members all have one result;
--   a score in a finishing order of n varies (n + 1) / 3 times as much as in n - 1 separate games.
WITH repeated AS (
    SELECT hash(variant, cluster, names) AS seating, count(*) AS times
    FROM rated GROUP BY ALL HAVING times > 1
), seats AS (
    SELECT
        variant, number, cluster, in_seat_order, generate_subscripts(names, 1) AS seat,
        unnest(names) AS name, unnest(sides) AS side, unnest(places) AS place,
        coalesce(times, 1) * len(sides) / list_unique(sides)
            * greatest(list_unique(places) + 1, 3) / 3 AS overlap
    FROM rated LEFT JOIN repeated ON seating = hash(variant, cluster, names)
)
SELECT
    variant::INTEGER AS variant, number AS game, coalesce(player, -1) AS player, side, place,
    seat = 1 AND in_seat_order AS began, cluster, overlap
FROM seats LEFT JOIN rated_names USING (name)
ORDER BY number, seat
