-- What the logs in one tournament's folder say.
SELECT
    file, rules, round, reason, names AS players, result AS kind, winners, quitter, split,
    coalesce(scores, []) AS scores, coalesce(places, []) AS places,
    is_forfeit(cause, quitter) AS is_forfeit,
    is_unplayed(cause, moves) AS is_unplayed,
    result IS NULL AND copy IN (
        SELECT copy FROM store.records SEMI JOIN (FROM store.bodies WHERE type = 'crash') USING (body)
    ) AS has_crashed
FROM store.copies WHERE event = ?
