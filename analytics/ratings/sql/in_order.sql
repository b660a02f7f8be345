-- The games in the order of play. One without a date follows the one before it in its file.
WITH placed AS (
    SELECT
        rated.*,
        -- A TRF file goes player by player.
        [
            if(format = 'trf', round, 0),
            coalesce(play, try_cast(regexp_extract(log, '\d+$') AS BIGINT))
        ] AS position
    FROM rated JOIN (SELECT DISTINCT game_id, log FROM every_game()) USING (game_id)
    -- Each sheet of a workbook counts its lines anew, but not its games.
    LEFT JOIN (
        SELECT coalesce(id, file || '#' || number) AS game_id, min(number) AS play
        FROM store.plays GROUP BY ALL
    ) USING (game_id)
)
SELECT game_id, started, names, sides, places FROM placed
ORDER BY
    last_value(started IGNORE NULLS) OVER (PARTITION BY file ORDER BY position) NULLS FIRST,
    file, position, game_id
