-- Who sat in each seat, as a place in the names given, or -1 for a guest.
WITH players AS (
    SELECT unnest(names) AS name, generate_subscripts(names, 1)::INTEGER - 1 AS player
    FROM (SELECT ?::JSON::VARCHAR[] AS names)
)
SELECT serial * 65536 + seat AS serial, coalesce(player, -1) AS player
FROM (SELECT serial, generate_subscripts(names, 1) AS seat, unnest(names) AS name FROM rated)
LEFT JOIN players USING (name)
