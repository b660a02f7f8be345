-- Logs and results files as one. `known_as` and `short_path` are made as the store opens.

-- An event is a tournament's folder, or a results file, or whatever is named in one. A tournament's
-- logs that lie away from its terms are like the rows of a file.
CREATE MACRO event_in(place, name) AS short_path(place) || coalesce('#' || name, '');

CREATE MACRO event_of_logs(place, name) AS event_in(place, if(place IN (FROM _own.tournaments), NULL, name));

CREATE MACRO event_name(name, file) AS coalesce(name, parse_filename(file, true));

-- `serial` numbers the games. Those of one `cluster` shared their luck, and those of one `lot` are
-- alike in all that decides their set-up. Those with the same `ending` give the same points under
-- one scoring.
CREATE VIEW _own.joined_games AS
SELECT * REPLACE (
    coalesce(scores, []) AS scores, coalesce(places, []) AS places, coalesce(teams, []) AS teams,
    coalesce(split, 1) AS split
)
FROM (
    SELECT
        * REPLACE (
            known_as(folder, names) AS names, if(game_id IN (FROM _own.void), 'void', status) AS status,
            epoch_ms(started) AS started, epoch_ms(ended) AS ended
        ),
        event_of_logs(chosen.folder, tournament) AS event,
        folder AS scored_by, game_id IN (FROM _own.set_aside) AS is_set_aside,
        'log' AS format, true AS in_seat_order, -1 - copy AS serial,
        hash(if(pair IS NOT NULL OR (chance = 'seeded' AND cause IS NULL), seed, game_id), game) AS cluster,
        hash(game, rules, later_rules, options, box, len(names), folder, tournament) AS lot
    FROM store.chosen
    UNION ALL BY NAME
    SELECT
        * EXCLUDE (id, number, line, date, title) REPLACE (known_as('', names) AS names),
        coalesce(id, short_path(file) || '#' || number) AS game_id, file || ':' || line AS log, number,
        event_in(file, tournament) AS event, '' AS scored_by, false AS is_set_aside,
        'finished' AS status, 'report' AS cause, false AS is_forfeit, false AS is_unplayed,
        date AS started, date AS ended, 0 AS moves, 0 AS undos, 0 AS hints, 1 AS copies,
        serial::UBIGINT AS cluster, hash(file, game) AS lot
    FROM store.plays ANTI JOIN store.repeated_plays USING (serial)
);

CREATE VIEW _own.endings AS
SELECT DISTINCT ON (ending) * FROM (
    SELECT ending, len(names) AS seats, winners, coalesce(places, []) AS places, teams FROM store.chosen
    UNION ALL SELECT digest, seats, winners, places, teams FROM store.hashed_endings
);
