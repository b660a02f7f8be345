-- The games that a filter lets through. Games that shared their luck are one `cluster`.
CREATE OR REPLACE TEMP TABLE selected AS
SELECT
    game_id, game, status, rules, options::VARCHAR AS options, box, len(names) AS players,
    cooperative, names, result, winners, cause, quitter, coalesce(split, 1) AS split, round, byes,
    if(cardinality(byes) > 0, parse_dirpath(file), NULL) AS folder,
    hash(CASE
        WHEN pair IS NOT NULL OR (chance = 'seeded' AND cause IS NULL) THEN seed
        ELSE game_id
    END, game) AS cluster
FROM store.chosen, (SELECT from_json($1, '{
    "game": "VARCHAR", "seats": "BIGINT", "box": "VARCHAR", "since": "DATE", "until": "DATE",
    "players": "VARCHAR[]", "tags": "MAP(VARCHAR, VARCHAR)", "options": "MAP(VARCHAR, VARCHAR)"
}') AS wanted)
WHERE game = coalesce(wanted.game, game)
    AND len(names) = coalesce(wanted.seats, len(names))
    AND box = coalesce(wanted.box, box)
    AND epoch_ms(started)::DATE BETWEEN coalesce(wanted.since, '-infinity') AND coalesce(wanted.until, 'infinity')
    AND list_has_all(
        list_transform(names, lambda name: lower(nfc_normalize(name))),
        list_transform(wanted.players, lambda name: lower(nfc_normalize(name)))
    )
    AND list_has_all(map_entries(tags), map_entries(wanted.tags))
    AND (cardinality(wanted.options) = 0 OR list_has_all(
        map_entries(from_json(lower(options), '"MAP(VARCHAR, VARCHAR)"')), map_entries(wanted.options)
    ))
