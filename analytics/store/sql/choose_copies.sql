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
        WHEN side IS NOT NULL THEN 'shared'
        WHEN origin IS NOT NULL THEN 'fork'
        WHEN result IS NULL THEN 'unfinished'
        ELSE 'finished'
    END AS status
FROM store.copies JOIN longest USING (copy);

-- Titles that differ only by letter case or accents are one: that of the logs, or else the
-- commonest, or else the first.
CREATE OR REPLACE TABLE store.titles AS
SELECT title, strip_accents(lower(title)) AS plain,
    first(title) OVER (PARTITION BY plain ORDER BY is_logged DESC, games DESC, line, title) AS usual
FROM (
    SELECT title, count(*) AS games, min(line) AS line, title IN (SELECT game FROM store.chosen) AS is_logged
    FROM (
        SELECT title, line FROM store.plays UNION ALL SELECT title, line FROM store.left_out
        UNION ALL SELECT DISTINCT game, 0 FROM store.chosen
    )
    WHERE title IS NOT NULL GROUP BY title
);

UPDATE store.plays SET game = usual FROM store.titles WHERE plays.title = titles.title AND game <> usual;
UPDATE store.left_out SET game = usual FROM store.titles WHERE left_out.title = titles.title AND game <> usual;

-- A play with an id counts once, however many exports hold it.
CREATE OR REPLACE TABLE store.repeated_plays AS
SELECT file, number, line, game, date FROM store.plays WHERE id IS NOT NULL
QUALIFY row_number() OVER (PARTITION BY id ORDER BY file DESC, line) > 1;

CREATE OR REPLACE TABLE store.spellings AS
SELECT name, is_logged, count(*) AS games
FROM (
    SELECT unnest(names) AS name, true AS is_logged FROM store.chosen
    UNION ALL SELECT unnest(names), false FROM store.plays
    UNION ALL SELECT unnest(unplayed).name, false FROM store.left_out
)
WHERE name <> '' GROUP BY ALL;
