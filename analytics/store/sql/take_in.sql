-- Adds one batch, whose copies and bodies have numbers of its own.
CREATE OR REPLACE TEMP TABLE fresh AS
SELECT nextval('store.body_numbers') AS body, text FROM new_bodies ANTI JOIN store.bodies USING (text);

-- A body is [type, seat, how, move, source, events], or for a remark [type, seat, details].
INSERT INTO store.bodies
SELECT body, text, text ->> 0, try_cast(text ->> 1 AS INTEGER), text ->> 2, text ->> 3, text ->> 4
FROM fresh;

INSERT INTO store.body_events
SELECT body, position, data ->> '_type', try_cast(data ->> 'seat' AS INTEGER), data
FROM (
    SELECT body, generate_subscripts(events, 1) AS position, unnest(events) AS data
    FROM (SELECT body, json_extract(text, '$[5][*]') AS events FROM fresh)
);

INSERT INTO store.records
SELECT copy, record, n, known.body, time, stands
FROM new_records
JOIN (SELECT number, body FROM new_bodies JOIN store.bodies USING (text)) AS known
    ON known.number = new_records.body;
