-- For each variant, the tournament's folder if it holds all of one tournament and nothing else,
-- and whether it is one Swiss in a results file.
WITH events AS (SELECT event, count(DISTINCT variant) AS variants FROM counted GROUP BY event)
SELECT
    variant,
    if(count(DISTINCT event) = 1 AND count(event) = count(*) AND max(variants) = 1, max(event), NULL)
        AS tournament,
    coalesce(bool_and(format = 'trf') AND min(file) = max(file)
        AND max(round) + 1 < len(list_distinct(flatten(list(names) FILTER (format = 'trf')))), false) AS is_swiss
FROM counted LEFT JOIN events USING (event)
GROUP BY variant ORDER BY variant
