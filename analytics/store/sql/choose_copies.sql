-- One copy of each game: the longest. Any other must be the start of it, times and hashes aside.
CREATE OR REPLACE TEMP TABLE longest AS
SELECT game_id, first(copy ORDER BY records DESC, log) AS copy, count(*) AS copies
FROM store.copies GROUP BY game_id;

CREATE OR REPLACE TEMP TABLE repeated AS
SELECT copies.copy, longest.copy AS longest
FROM store.copies JOIN longest USING (game_id) WHERE copies.copy <> longest.copy;

CREATE OR REPLACE TABLE store.conflicts AS
SELECT repeated.* FROM repeated
JOIN store.copies AS own USING (copy)
JOIN store.copies AS other ON other.copy = repeated.longest
WHERE own.header <> other.header
UNION
SELECT repeated.* FROM repeated
JOIN store.records AS own USING (copy)
JOIN store.records AS other ON other.copy = repeated.longest AND other.record = own.record
WHERE own.body <> other.body OR own.n <> other.n;

CREATE OR REPLACE TABLE store.chosen AS
SELECT
    copies.*,
    longest.copies::INTEGER AS copies,
    CASE
        WHEN copy IN (SELECT longest FROM store.conflicts) THEN 'conflict'
        WHEN origin IS NOT NULL THEN 'fork'
        WHEN result IS NULL THEN 'unfinished'
        ELSE 'finished'
    END AS status
FROM store.copies JOIN longest USING (copy);
