-- Every game of a round names the round's byes.
SELECT variant, bye.key AS name, bye.value AS points
FROM (SELECT DISTINCT variant, folder, round, unnest(map_entries(byes)) AS bye FROM counted)
