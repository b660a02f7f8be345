-- The tables that users query. docs/analysis.md describes each column.

-- Logs and results files as one. `known_as` and `is_void` are made as the store opens.
CREATE MACRO every_game() AS TABLE
SELECT * REPLACE (
    known_as(event, names) AS names, if(is_void(file), 'void', status) AS status,
    epoch_ms(started) AS started, epoch_ms(ended) AS ended
), 'log' AS format, true AS in_seat_order
FROM store.chosen
UNION ALL BY NAME
SELECT
    * EXCLUDE (id, number, line, date, title) REPLACE (known_as('', names) AS names),
    coalesce(id, file || '#' || number) AS game_id, file || ':' || line AS log, 'finished' AS status,
    'report' AS cause, date AS started, date AS ended, 0 AS moves, 0 AS undos, 0 AS hints,
    1 AS copies
FROM store.plays ANTI JOIN store.repeated_plays USING (file, number);

CREATE MACRO is_forfeit(cause, quitter) AS
coalesce(cause IN ('forfeit', 'no-show') OR (quitter > 0 AND cause <> 'resignation'), false);

CREATE MACRO is_unplayed(cause, moves) AS
coalesce(cause = 'no-show' OR (cause = 'forfeit' AND moves = 0), false);

CREATE VIEW games AS
SELECT
    game_id, game, status, len(names)::INTEGER AS players, options, box, rules, cooperative,
    result, winners, cause, reason, quitter, moves, undos, hints, started, ended,
    seed, chance, undo, tags, tournament, round, pair, origin, engine, log, copies,
    format, in_seat_order, later_rules
FROM every_game();
COMMENT ON VIEW games IS 'A row for each game, however many copies there are.';

CREATE VIEW results AS FROM games WHERE status = 'finished';
COMMENT ON VIEW results IS 'The games that count: finished, and no fork or conflict.';

CREATE VIEW played_out AS FROM results WHERE cause IS NULL;
COMMENT ON VIEW played_out IS 'The results that the rules decided. Move statistics use these.';

CREATE VIEW seats AS
SELECT
    game_id, game, seat, nullif(name, '') AS name, coalesce(kinds[seat], 'person') AS kind,
    bots[seat] AS bot,
    CASE WHEN status = 'finished' THEN list_contains(winners, seat) END AS won,
    CASE WHEN status = 'finished' THEN points[seat] END AS points,
    scores[seat] AS score, places[seat] AS place, teams[seat] AS team
FROM (SELECT *, generate_subscripts(names, 1)::INTEGER AS seat, unnest(names) AS name FROM every_game());
COMMENT ON VIEW seats IS 'Who sat in each seat. won and points are null unless the game counts.';

CREATE MACRO moves_that(stand) AS TABLE
SELECT game_id, game, n, seat, how, move, source, epoch_ms(time) AS time, record
FROM store.records JOIN store.bodies USING (body) JOIN store.chosen USING (copy)
WHERE type = 'move' AND stands = stand;

CREATE MACRO events_that(stand) AS TABLE
SELECT game_id, game, n, position, type, seat, data, record
FROM store.records JOIN store.body_events USING (body) JOIN store.chosen USING (copy)
WHERE stands = stand;

CREATE VIEW moves AS FROM moves_that(true);
COMMENT ON VIEW moves IS 'The moves that stand. seat is null for chance.';

CREATE VIEW events AS FROM events_that(true) WHERE n > 0;
COMMENT ON VIEW events IS 'The events of the moves that stand, with their fields in data.';

CREATE VIEW setup_events AS FROM events_that(true) WHERE n = 0;
COMMENT ON VIEW setup_events IS 'The events that laid the table.';

CREATE VIEW undone_moves AS FROM moves_that(false);
COMMENT ON VIEW undone_moves IS 'The moves that were taken back and not redone.';

CREATE VIEW undone_events AS FROM events_that(false);
COMMENT ON VIEW undone_events IS 'The events of the undone moves.';

CREATE VIEW remarks AS
SELECT game_id, game, n, type, seat, text::JSON -> 2 AS data, epoch_ms(time) AS time, record
FROM store.records JOIN store.bodies USING (body) JOIN store.chosen USING (copy)
WHERE type NOT IN ('move', 'header');
COMMENT ON VIEW remarks IS 'Every undo, redo, note, hint, crash and declared result.';

CREATE VIEW boxes AS
SELECT DISTINCT game, box, components, coalesce(nullif(name, ''), 'standard box') AS name
FROM store.boxes JOIN store.box_names USING (game, box);
COMMENT ON VIEW boxes IS 'The components behind each box.';

CREATE VIEW left_out AS
SELECT
    file, line, reason, detail, game, date, sheet,
    known_as('', list_transform(unplayed, lambda each: each.name)) AS names,
    list_transform(unplayed, lambda each: each.points) AS points
FROM store.left_out
UNION ALL
SELECT file, line, 'duplicate', 'another row has its id', game, date, NULL, [], []
FROM store.repeated_plays;
COMMENT ON VIEW left_out IS 'The rows of results files that are no played game, such as byes.';

CREATE VIEW problems AS
SELECT log, line, kind, reasons['en'] AS reason FROM store.problems
UNION ALL
SELECT own.log, NULL, 'conflict', 'it has the id of ' || other.log || ', but differs from it'
FROM store.conflicts
JOIN store.copies AS own USING (copy)
JOIN store.copies AS other ON other.copy = conflicts.longest;
COMMENT ON VIEW problems IS 'The logs that are damaged, unreadable or in conflict.';
