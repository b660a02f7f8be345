-- The selected games that count, numbered by what they may be counted together with.
CREATE OR REPLACE TEMP TABLE counted AS
SELECT *, dense_rank() OVER (ORDER BY game, set_up.players, set_up.box <> 'standard', set_up) - 1 AS variant
FROM (
    SELECT *, hash(rules, options, box) AS conditions, {
        game: game,
        players: if($by_players, players, NULL),
        options: if($pool, NULL, options),
        box: if($pool, NULL, box),
        rules: if($pool, NULL, rules)
    } AS set_up
    FROM selected WHERE status = 'finished'
)
