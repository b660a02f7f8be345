-- Adds a batch of plays. Each parameter lists the different values of a column, and `codes` says
-- which one a play has. Python fills in the lists of seats, which are as long as the largest table.
INSERT INTO store.play_rows BY NAME
SELECT
    serial, line, occasion, ending, {checksum} AS checksum,
    {date} AS date, {id} AS id, {extra} AS extra, {players} AS names,
    {scores} AS scores, {seat_extras} AS seat_extras
FROM codes, (
    SELECT
        $date::JSON::TIMESTAMP[] AS date, $id::JSON::VARCHAR[] AS id, $extra::JSON::VARCHAR[] AS extra,
        $players::JSON::VARCHAR[] AS players, $seat_extras::JSON::VARCHAR[] AS seat_extras
) AS cells
