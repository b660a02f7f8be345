-- A game for each way of ending, in the tournaments that are asked for. '' is the results files.
SELECT
    scored_by, ending, any_value(names) AS players, result AS kind, winners, places, teams,
    is_forfeit, is_unplayed, quitter, split
FROM _own.games WHERE status = 'finished' AND scored_by IN (SELECT unnest(?::VARCHAR[]))
GROUP BY ALL
