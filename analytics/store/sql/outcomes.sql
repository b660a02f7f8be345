-- How the games of each event and set-up ended. As JSON they become `Outcome`s several times sooner.
SELECT event, variant, to_json({
    players: names, kind: result, winners: winners, scores: scores, places: places, teams: teams,
    round: round, is_unplayed: is_unplayed, is_forfeit: is_forfeit, quitter: quitter, split: split,
    cooperative: cooperative, count: count
})
FROM (
    SELECT
        event, variant, names, result, winners, scores, places, teams, round,
        is_unplayed, is_forfeit, quitter, split, count(*) AS count,
        -- A tournament's own tie-breaks take those at one table for opponents, and these must agree.
        cooperative AND scored_by IS NULL AS cooperative
    FROM query_table($games) WHERE NOT is_set_aside GROUP BY ALL
)
