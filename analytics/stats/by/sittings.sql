-- Each seat of the titles that have the key. `is_asked` says whose results make the win rate: every
-- seat with a value of its own, or for a game's value the $player, or else the first seat.
CREATE OR REPLACE TEMP TABLE sittings AS
WITH seats AS (
    SELECT variant, serial, result, winners, cooperative, in_seat_order, scores,
        generate_subscripts(names, 1) AS seat, unnest(names) AS name, unnest(teams) AS team,
        unnest(places) AS place, unnest(scores) AS score,
        unnest(seat_extras) AS own,
        coalesce(extra ->> $path, CASE $own WHEN 'event' THEN tournament WHEN 'round' THEN round::VARCHAR END)
            AS shared
    FROM counted WHERE NOT is_unplayed
), valued AS (
    SELECT variant, serial, name, cooperative, coalesce(team, seat) AS side,
        list_contains(winners, seat) AS has_won, result = 'draw' AS has_drawn,
        coalesce(place, if(has_won, 1, 2)) AS place,
        nullif(trim(CASE
            WHEN $is_of_seats THEN own ->> $path
            WHEN coalesce(lower(nfc_normalize(name)) = $player, seat = 1) THEN shared
        END), '') AS spelling,
        -- A game's value goes with all of its scores, unless one player's are asked for.
        if($is_of_seats OR $player IS NOT NULL, [score], scores) AS scores,
        lower(spelling) AS subject,
        -- A list of winner and loser does not say who began.
        subject IS NOT NULL AND ($is_of_seats OR $player IS NOT NULL OR in_seat_order OR cooperative)
            AS is_asked
    FROM seats
)
FROM valued WHERE variant IN (SELECT variant FROM valued WHERE subject IS NOT NULL)
