-- The byes that logs tell of, outside the folders given. Every game of a round names them all.
SELECT DISTINCT folder, tournament, game, round, unnest(map_keys(byes)) AS name,
    unnest(map_values(byes)) AS games
FROM _own.games
WHERE format = 'log' AND cardinality(byes) > 0 AND status IN ('finished', 'unfinished')
    AND folder NOT IN (SELECT unnest(?::VARCHAR[]))
