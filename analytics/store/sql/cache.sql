-- The cache's own tables, which are private. views.sql makes the documented ones from them.

CREATE TABLE store.files (file VARCHAR, stamp VARCHAR);

-- What each game was like when its logs were read.
CREATE TABLE store.plug_ins (game VARCHAR, stamp VARCHAR);

-- `reasons`, and a remark's `texts`, are by language.
CREATE TABLE store.problems (
    file VARCHAR, log VARCHAR, line BIGINT, kind VARCHAR, reasons MAP(VARCHAR, VARCHAR)
);

CREATE TABLE store.boxes (game VARCHAR, box VARCHAR, components JSON);

CREATE TABLE store.box_names (game VARCHAR, box VARCHAR, name VARCHAR);

-- Every game of every file, even if another file holds the same game. `folder` is that of its
-- tournament. `points`, here and in `plays`, are by the usual scoring. A copy `is_withheld` if its
-- moves were left out because they are still secret.
CREATE TABLE store.copies (
    copy INTEGER, file VARCHAR, log VARCHAR, header VARCHAR, records INTEGER,
    game_id VARCHAR, game VARCHAR, rules BIGINT, later_rules BIGINT, engine VARCHAR, options JSON, box VARCHAR,
    seed VARCHAR, chance VARCHAR, undo VARCHAR, tags MAP(VARCHAR, VARCHAR), origin VARCHAR, side INTEGER,
    cooperative BOOLEAN, teams INTEGER[], names VARCHAR[], kinds VARCHAR[], bots VARCHAR[],
    folder VARCHAR, tournament VARCHAR, round BIGINT, "table" BIGINT, pair VARCHAR, split INTEGER,
    byes MAP(VARCHAR, INTEGER),
    started BIGINT, ended BIGINT, moves INTEGER, undos INTEGER, hints INTEGER,
    result VARCHAR, winners INTEGER[], points DOUBLE[], scores DOUBLE[], places INTEGER[],
    cause VARCHAR, reason VARCHAR, quitter INTEGER, is_forfeit BOOLEAN, is_unplayed BOOLEAN,
    has_crashed BOOLEAN, is_installed BOOLEAN, is_withheld BOOLEAN
);

-- The games of results files. They have no moves, and a guest's name is empty. DuckDB takes as long
-- to write a column that says little as any other, so what many plays share is in `occasions` and
-- `endings`. `checksum` is of PGN's moves.
CREATE TABLE store.play_rows (
    serial BIGINT, line INTEGER, occasion INTEGER, ending INTEGER, date TIMESTAMP, id VARCHAR,
    names VARCHAR[], scores DOUBLE[], extra JSON, seat_extras JSON[], checksum BIGINT
);

-- `title` is as the rows have it, and `game` its usual spelling. `serial_before` is the one before
-- that of the file's first play.
CREATE TABLE store.occasions (
    occasion INTEGER, file VARCHAR, format VARCHAR, serial_before BIGINT, title VARCHAR, game VARCHAR,
    tournament VARCHAR, round BIGINT, is_swiss BOOLEAN, in_seat_order BOOLEAN,
    games BIGINT, first_line BIGINT
);

CREATE TABLE store.endings (
    ending INTEGER, file VARCHAR, seats INTEGER, result VARCHAR, winners INTEGER[], points DOUBLE[],
    places INTEGER[], teams INTEGER[], cooperative BOOLEAN
);

CREATE TABLE store.players (file VARCHAR, name VARCHAR, games BIGINT);

-- A list is hashed by itself, or an empty one could change places with its neighbour unnoticed.
CREATE VIEW store.hashed_endings AS
SELECT *, hash(seats, result, hash(winners), hash(places), hash(teams)) AS digest FROM store.endings;

CREATE VIEW store.plays AS
SELECT
    play_rows.* EXCLUDE (occasion) REPLACE (line::BIGINT AS line, digest AS ending),
    serial - serial_before AS number,
    occasions.file, format, title, game, tournament, round, is_swiss, in_seat_order,
    result, winners, points, places, teams, cooperative
FROM store.play_rows JOIN store.occasions USING (occasion) JOIN store.hashed_endings USING (ending);

CREATE TABLE store.left_out (
    file VARCHAR, line BIGINT, reason VARCHAR, detail VARCHAR, game VARCHAR, date TIMESTAMP,
    unplayed STRUCT(name VARCHAR, round BIGINT, points DOUBLE, why VARCHAR, opponent VARCHAR)[],
    title VARCHAR, sheet VARCHAR, tournament VARCHAR
);

CREATE TABLE store.remarks (file VARCHAR, texts MAP(VARCHAR, VARCHAR), is_warning BOOLEAN);

-- Millions of records say a few thousand different things, so each is stored once, as a body.
CREATE TABLE store.records (
    copy INTEGER, record INTEGER, n INTEGER, body INTEGER, time BIGINT, stands BOOLEAN
);

CREATE SEQUENCE store.body_numbers;

CREATE TABLE store.bodies (
    body INTEGER, text VARCHAR, type VARCHAR, seat INTEGER, how VARCHAR, move VARCHAR, source VARCHAR
);

CREATE TABLE store.body_events (body INTEGER, position INTEGER, type VARCHAR, seat INTEGER, data JSON);
