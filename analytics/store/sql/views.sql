-- The tables that users query. docs/tables.md describes each column.

CREATE VIEW games AS
SELECT
    game_id, game, status, len(names)::INTEGER AS players, options, box, rules, cooperative,
    result, winners, cause, reason, quitter, moves, undos, hints, started, ended,
    seed, chance, undo, tags, tournament, round, pair, origin, engine, log, copies,
    format, in_seat_order, later_rules, event AS tournament_id, extra, teams
FROM _own.games;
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
    points, scores[seat] AS score, places[seat] AS place, teams[seat] AS team,
    seat_extras[seat] AS extra
FROM every_seat();
COMMENT ON VIEW seats IS 'Who sat in each seat. won and points are null unless the game counts.';

CREATE VIEW pairings AS
SELECT
    event AS tournament_id, event_name(tournament, file) AS tournament, round, "table" AS table_number,
    name, 'game' AS kind, points, game_id, seat,
    list_filter(names, lambda _, other: coalesce(teams[other] <> teams[seat], other <> seat)) AS opponents
FROM every_seat() WHERE event IS NOT NULL AND status IN ('finished', 'unfinished') AND name <> ''
UNION ALL
SELECT
    event, event_name(tournament, file), round, NULL, name, why, points, NULL, NULL,
    if(opponent IS NULL, [], [opponent])
FROM _own.unplayed;
COMMENT ON VIEW pairings IS 'What each player of a tournament did in each round, byes and absences included.';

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
    list_transform(unplayed, lambda each: rescored(file, each.why, each.points)) AS points
FROM store.left_out ANTI JOIN store.repeated_left_out USING (file, line, unplayed)
UNION ALL
SELECT file, line, 'duplicate', detail, game, date, NULL, [], []
FROM (FROM store.repeated_plays UNION ALL BY NAME FROM store.repeated_left_out);
COMMENT ON VIEW left_out IS 'The rows of results files that are no played game, such as byes.';

CREATE VIEW problems AS
SELECT log, line, kind, reasons['en'] AS reason FROM store.problems
UNION ALL
SELECT own.log, NULL, 'conflict', 'it has the id of ' || other.log || ', but differs from it'
FROM store.conflicts
JOIN store.copies AS own USING (copy)
JOIN store.copies AS other ON other.copy = conflicts.longest;
COMMENT ON VIEW problems IS 'The logs that are damaged, unreadable or in conflict.';
