CREATE VIEW sowings AS
SELECT
    game_id, n, seat, data ->> 'garden' AS garden,
    coalesce(data ->> 'into', 'seed') AS piece
FROM events WHERE game = 'gardens' AND type IN ('sowed', 'grew');
COMMENT ON VIEW sowings IS 'Each piece put in a garden: a seed sown, or a sapling or tree grown.';

CREATE VIEW drops AS
SELECT game_id, n, seat, data ->> 'source' AS source, type = 'drop-gained' AS gained
FROM events WHERE game = 'gardens' AND type IN ('drop-gained', 'drop-missed');
COMMENT ON VIEW drops IS 'Each drop due to a player. It is not gained from an empty pond.';

CREATE VIEW rain AS
SELECT
    game_id, n, cloud.seat, cloud.data ->> 'garden' AS garden,
    (cloud.data ->> 'left')::INTEGER AS clouds_left,
    coalesce(wet.seats, []) AS wet
FROM events AS cloud
LEFT JOIN (
    SELECT game_id, n, list(seat ORDER BY seat) AS seats
    FROM drops WHERE source = 'rain' AND gained GROUP BY ALL
) AS wet USING (game_id, n)
WHERE game = 'gardens' AND type = 'cloud-placed';
COMMENT ON VIEW rain IS 'Each cloud placed, with the seats that got a drop from it.';

CREATE VIEW picks AS
SELECT game_id, n, seat, data ->> 'piece' AS piece
FROM events WHERE game = 'gardens' AND type = 'piece-taken';
COMMENT ON VIEW picks IS 'The extra piece that each of three players took.';
