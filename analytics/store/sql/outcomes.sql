SELECT
    variant, names AS players, result AS kind, winners, scores, places, teams, round, is_unplayed,
    is_forfeit(cause, quitter) AS is_forfeit, quitter, split, count(*) AS count
FROM counted GROUP BY ALL
