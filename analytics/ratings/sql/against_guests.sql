-- The games in which no two sides had a player with a name.
SELECT count(*) AS games FROM rated
WHERE '' IN names AND list_unique(list_filter(sides, lambda side, seat: names[seat] <> '')) < 2
