-- The games that the filter in the variable `wanted` lets through. It is a view, so a query reads
-- only the columns that it needs, and DuckDB drops the conditions that were not asked for.
CREATE OR REPLACE TEMP MACRO wanted(key) AS getvariable('wanted')[key];

CREATE OR REPLACE TEMP VIEW selected AS
SELECT * REPLACE (options::VARCHAR AS options), len(names) AS players FROM _own.games
WHERE (wanted('game') IS NULL OR lower(game) = wanted('game'))
    AND (wanted('seats') IS NULL OR len(names) = wanted('seats'))
    AND (wanted('box') IS NULL OR box = wanted('box'))
    AND (wanted('since') IS NULL OR started::DATE >= wanted('since'))
    AND (wanted('until') IS NULL OR started::DATE <= wanted('until'))
    AND (len(wanted('players')) = 0 OR list_has_all(
        list_transform(names, lambda name: lower(nfc_normalize(name))),
        list_transform(wanted('players'), lambda name: lower(nfc_normalize(name)))
    ))
    AND (cardinality(wanted('tags')) = 0 OR list_has_all(map_entries(tags), map_entries(wanted('tags'))))
    AND (cardinality(wanted('options')) = 0 OR list_has_all(
        map_entries(from_json(
            lower(json_merge_patch(coalesce(wanted('usual')[game], '{}'), options)), '"MAP(VARCHAR, VARCHAR)"'
        )),
        map_entries(wanted('options'))
    ))
