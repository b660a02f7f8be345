SELECT
    variant, names AS players, result AS kind, winners, scores, places, teams, round, is_unplayed,
    coalesce(cause IN ('forfeit', 'no-show'), false) AS is_forfeit, quitter, split, count(*) AS count
FROM counted GROUP BY ALL
