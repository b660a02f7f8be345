-- The sums that a question's intervals need. A cluster's values go together, so each cluster gives
-- one `total` of `n` values. `cross` joins it with the same cluster of the first set-up.
WITH clusters AS MATERIALIZED (
    SELECT variant, subject::VARCHAR AS subject, cluster, count(*)::DOUBLE AS n,
        sum(value::DOUBLE) AS total, any_value(typeof(value)) = 'BOOLEAN' AS is_rate
    FROM question JOIN counted USING (game_id)
    WHERE set_up.game IS NOT DISTINCT FROM $game AND value IS NOT NULL
    GROUP BY variant, subject, cluster
),
firsts AS (SELECT subject, min(variant) AS against FROM clusters GROUP BY subject),
own AS (
    SELECT variant, subject, any_value(is_rate) AS is_rate, {
        clusters: count(*), n: sum(n), total: sum(total),
        squares: [sum(total * total), sum(total * n), sum(n * total), sum(n * n)]
    } AS sample
    FROM clusters GROUP BY variant, subject
),
shared AS (
    SELECT a.variant, subject,
        [sum(a.total * b.total), sum(a.total * b.n), sum(a.n * b.total), sum(a.n * b.n)] AS "cross"
    FROM (FROM clusters JOIN firsts USING (subject) WHERE variant <> against) AS a
    JOIN clusters AS b USING (subject, cluster)
    WHERE b.variant = a.against
    GROUP BY a.variant, subject
)
FROM own JOIN firsts USING (subject) LEFT JOIN shared USING (variant, subject)
ORDER BY subject, variant
