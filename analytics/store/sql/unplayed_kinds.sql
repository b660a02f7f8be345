-- One of each kind of round without a game in each results file, and that file's largest table.
SELECT file, why, points, concat(file, why, points) AS kind, any_value(name) AS name, NULL AS round,
    coalesce(max(seats), 2) AS seats
FROM store.unplayed
LEFT JOIN (SELECT file, max(seats) AS seats FROM store.endings GROUP BY file) USING (file)
GROUP BY file, why, points
