-- The seats of each different ending. A seat's duels overlap, since a team's members all have one
-- result, and since a score in a finishing order of n varies (n + 1) / 3 times as much as in n - 1
-- separate games.
SELECT
    ending, side_of(seat, teams) AS side, place_of(seat, places, winners) AS place,
    side = side_of(1, teams) AS is_with_first,
    if(len(teams) = 0, 1, len(teams) / list_unique(teams))
        * if(len(places) < 3, 1, greatest(list_unique(places) + 1, 3) / 3) AS overlap
FROM (SELECT *, unnest(generate_series(1, seats)) AS seat FROM _own.endings)
ORDER BY ending, seat
