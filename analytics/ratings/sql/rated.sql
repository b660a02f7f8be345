-- The counted games that say who is stronger, with a side and a place for each seat.
CREATE OR REPLACE TEMP VIEW rated AS
SELECT
    rowid::INTEGER AS number, variant, game_id, names, in_seat_order,
    started, file, format, round, if(format = 'log', cluster, rowid::UBIGINT) AS cluster,
    if(len(teams) > 0, teams, generate_series(1, len(names))::INTEGER[]) AS sides,
    if(len(places) > 0, places, list_transform(
        names, lambda name, seat: if(list_contains(winners, seat), 1, 2)
    )) AS places
FROM counted WHERE NOT cooperative AND cause IS DISTINCT FROM 'no-show'
