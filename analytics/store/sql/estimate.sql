-- The mean of a question's values, and its variance given that a cluster's values go together.
WITH clusters AS (
    SELECT variant, subject::VARCHAR AS subject, count(*) AS n, sum(value::DOUBLE) AS total,
        any_value(typeof(value)) = 'BOOLEAN' AS is_rate
    FROM question JOIN counted USING (game_id)
    WHERE set_up.game IS NOT DISTINCT FROM $game AND value IS NOT NULL
    GROUP BY variant, subject, cluster
)
SELECT
    variant, subject, any_value(is_rate) AS is_rate, sum(n)::BIGINT AS count, count(*) AS clusters,
    sum(total) / count AS mean,
    greatest(0, sum(total * total) - 2 * mean * sum(total * n) + mean * mean * sum(n * n))
        / count / count AS variance
FROM clusters GROUP BY variant, subject ORDER BY subject, variant
