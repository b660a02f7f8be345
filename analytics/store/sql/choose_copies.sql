-- One copy of each game: the longest. Any other must be the start of it, times and hashes aside.
-- Of equals, that in the fullest folder is taken, so that a tournament's games stay one event. Folders
-- with an older journal never get here (backups.py), but a result adds nothing to the journal.
CREATE OR REPLACE TEMP TABLE longest AS
WITH folders AS (
    SELECT folder, sum(records + 1) AS fullness FROM store.copies WHERE folder IS NOT NULL GROUP BY folder
)
SELECT game_id, first(copy ORDER BY records DESC, fullness DESC, log) AS copy, count(*) AS copies
FROM store.copies LEFT JOIN folders USING (folder) GROUP BY game_id;

CREATE OR REPLACE TEMP TABLE repeated AS
SELECT copies.copy, longest.copy AS longest
FROM store.copies JOIN longest USING (game_id) WHERE copies.copy <> longest.copy;

CREATE OR REPLACE TEMP TABLE withheld AS SELECT copy FROM store.copies WHERE is_withheld;

CREATE OR REPLACE TABLE store.conflicts AS
SELECT repeated.* FROM repeated
JOIN store.copies AS own USING (copy)
JOIN store.copies AS other ON other.copy = repeated.longest
WHERE own.header <> other.header
UNION
SELECT repeated.* FROM repeated
JOIN store.records AS own USING (copy)
JOIN store.records AS other ON other.copy = repeated.longest AND other.record = own.record
WHERE (own.body <> other.body OR own.n <> other.n)
    -- The records of a copy without its moves do not line up with those of a whole one.
    AND (repeated.copy IN (FROM withheld)) = (repeated.longest IN (FROM withheld));

CREATE OR REPLACE TABLE store.chosen AS
SELECT
    copies.*,
    longest.copies::INTEGER AS copies,
    hash(
        len(names), result, hash(winners), hash(places), hash(teams), is_forfeit, is_unplayed, quitter, split
    ) AS ending,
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
    SELECT title, sum(games) AS games, min(line) AS line, title IN (SELECT game FROM store.chosen) AS is_logged
    FROM (
        SELECT title, games, first_line AS line FROM store.occasions
        UNION ALL SELECT title, 1, line FROM store.left_out
        UNION ALL SELECT DISTINCT game, 1, 0 FROM store.chosen
    )
    WHERE title IS NOT NULL GROUP BY title
);

UPDATE store.occasions SET game = usual FROM store.titles WHERE occasions.title = titles.title AND game <> usual;
UPDATE store.left_out SET game = usual FROM store.titles WHERE left_out.title = titles.title AND game <> usual;

-- Rows without an id can repeat only in a period that several files cover.
CREATE OR REPLACE TEMP TABLE sources AS
SELECT
    file, count(*) AS games, list(DISTINCT date) AS dates, min(date) AS first_day, max(date) AS last_day,
    row_number() OVER (ORDER BY games DESC, file DESC) AS precedence
FROM store.plays
WHERE id IS NULL AND date IS NOT NULL AND (SELECT count(*) FROM store.files) > 1 GROUP BY file;

CREATE OR REPLACE TEMP TABLE shared_dates AS
SELECT DISTINCT date FROM (SELECT file, unnest(dates) AS date FROM sources) AS own
JOIN sources AS other ON other.file <> own.file AND date BETWEEN first_day AND last_day;

-- Equal rows of one file are several games, so each has a `turn`.
CREATE OR REPLACE TEMP TABLE dated AS
SELECT
    serial, file, line, game, date, precedence,
    game IS NULL AND format IN ('csv', 'workbook') AS is_untitled,
    hash(list_sort(list_transform(names, lambda name: lower(name)))) AS players,
    md5_number(to_json((
        game, date, tournament, round, list_transform(names, lambda name: lower(name)), result,
        winners, coalesce(places, []), checksum,
        -- Whether 1-0 is kept as a score depends on the rest of its file.
        if(list_sum(scores) <> 1, scores, [])
    ))) AS content,
    row_number() OVER (PARTITION BY file, content ORDER BY serial) AS turn
FROM store.plays SEMI JOIN shared_dates USING (date) JOIN sources USING (file) WHERE id IS NULL;

-- Sheets with no title may be of different titles, and have a like game by chance. Two records of the
-- same games agree on most of what the same players did in the period that both cover.
CREATE OR REPLACE TABLE store.unrelated_files AS
WITH
    results AS (
        SELECT own.file, other.file AS other, date, players,
            date IN (own.first_day, own.last_day) AS is_own_edge,
            date IN (other.first_day, other.last_day) AS is_other_edge,
            count(*) FILTER (dated.file = own.file) AS in_own,
            count(*) FILTER (dated.file = other.file) AS in_other
        FROM sources AS own
        JOIN sources AS other ON other.precedence < own.precedence
        CROSS JOIN unnest([own.file, other.file]) AS either(file)
        JOIN dated ON dated.file = either.file
        WHERE is_untitled
            AND date BETWEEN greatest(own.first_day, other.first_day) AND least(own.last_day, other.last_day)
        GROUP BY own.file, other.file, date, players, is_own_edge, is_other_edge, content
    ),
    days AS (
        SELECT file, other, date, players, is_own_edge, is_other_edge,
            sum(least(in_own, in_other)) AS alike,
            sum(in_own) - alike AS only_own, sum(in_other) - alike AS only_other
        FROM results GROUP BY file, other, date, players, is_own_edge, is_other_edge
    )
SELECT file, other, sum(alike)::INTEGER AS games
FROM (
    FROM days WINDOW table_of AS (PARTITION BY file, other, players)
    QUALIFY sum(alike + only_own) OVER table_of > 0 AND sum(alike + only_other) OVER table_of > 0
)
GROUP BY file, other
-- A file may hold only a part of its first and last day.
HAVING games BETWEEN 1 AND sum(
    if(is_own_edge AND only_own = 0 OR is_other_edge AND only_other = 0, 0, greatest(only_own, only_other))
);

-- A play with an id counts once, however many exports hold it. So does a dated row that files repeat,
-- in the file with the most games.
CREATE OR REPLACE TABLE store.repeated_plays AS
SELECT serial, file, line, game, date, 'another row has its id' AS detail FROM store.plays
WHERE id IS NOT NULL QUALIFY row_number() OVER (PARTITION BY id ORDER BY file DESC, line) > 1
UNION ALL
SELECT own.serial, own.file, own.line, own.game, own.date,
    'it is also in ' || parse_filename(arg_min(kept.file, kept.precedence))
FROM dated AS own
JOIN dated AS kept ON kept.content = own.content AND kept.turn = own.turn AND kept.precedence < own.precedence
LEFT JOIN store.unrelated_files AS unrelated ON unrelated.file = own.file AND unrelated.other = kept.file
WHERE own.game IS NOT NULL OR unrelated.file IS NULL
GROUP BY own.serial, own.file, own.line, own.game, own.date;

-- Likewise a bye or a no-show, so that its points count once.
CREATE OR REPLACE TABLE store.repeated_left_out AS
WITH byes AS (
    SELECT file, line, unplayed, game, date, precedence,
        to_json((game, date, tournament, unplayed)) AS content,
        row_number() OVER (PARTITION BY file, content ORDER BY line) AS turn
    FROM store.left_out JOIN sources USING (file)
    WHERE date IS NOT NULL AND len(unplayed) > 0
)
SELECT own.file, own.line, own.unplayed, own.game, own.date,
    'it is also in ' || parse_filename(arg_min(kept.file, kept.precedence)) AS detail
FROM byes AS own
JOIN byes AS kept ON kept.content = own.content AND kept.turn = own.turn AND kept.precedence < own.precedence
LEFT JOIN store.unrelated_files AS unrelated ON unrelated.file = own.file AND unrelated.other = kept.file
WHERE own.game IS NOT NULL OR unrelated.file IS NULL
GROUP BY own.file, own.line, own.unplayed, own.game, own.date, own.turn;

CREATE OR REPLACE TABLE store.unplayed AS
SELECT file, game, tournament, unnest(unplayed, recursive := true)
FROM store.left_out ANTI JOIN store.repeated_left_out USING (file, line, unplayed);

CREATE OR REPLACE TABLE store.spellings AS
SELECT name, is_logged, sum(games)::BIGINT AS games
FROM (
    SELECT unnest(names) AS name, true AS is_logged, 1 AS games FROM store.chosen
    UNION ALL SELECT name, false, games FROM store.players
    UNION ALL SELECT name, false, 1 FROM store.unplayed
)
WHERE name <> '' GROUP BY ALL;
