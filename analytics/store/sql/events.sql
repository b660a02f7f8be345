-- Every event, in order of date and then of the files, with the set-ups of those of its games that
-- are asked about. `is_whole` says that no finished game is missing from those.
WITH asked AS (
    SELECT event, count(*) AS games, list(DISTINCT variant) AS variants
    FROM query_table($games) GROUP BY event
), events AS (
    SELECT
        event, event_name(any_value(tournament), min(file)) AS name, min(started) AS started,
        min(coalesce(folder, file)) AS place, min(file) AS file, min(number) AS number, bool_and(format = 'log') AS has_logs,
        bool_and(format = 'trf') AS is_trf,
        count_if(status = 'finished') AS finished,
        -- Unless the file says, a TRF file with too few rounds for all to meet is a Swiss.
        coalesce(bool_or(is_swiss), bool_and(format = 'trf')
            AND max(round) + 1 < len(list_distinct(flatten(list(names) FILTER (format = 'trf')))), false) AS is_swiss
    FROM _own.games WHERE event IS NOT NULL GROUP BY event
)
SELECT
    event, name, place, started, coalesce(has_logs, true) AS has_logs, is_swiss,
    coalesce(is_trf AND NOT is_swiss, false) AS is_round_robin,
    coalesce(variants, []) AS variants, coalesce(games, 0) = finished AS is_whole
FROM events FULL JOIN asked USING (event)
ORDER BY event IS NULL, started, file, number, event
