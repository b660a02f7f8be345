CREATE MACRO happened(types) AS TABLE
FROM events WHERE game = 'ed-and-wolf' AND type IN types;

CREATE VIEW crystals AS
SELECT game_id, n, seat, data ->> 'colour' AS colour, 1 AS change, data ->> 'source' AS cause
FROM (FROM events UNION ALL FROM setup_events)
WHERE game = 'ed-and-wolf' AND type = 'crystal-gained'
UNION ALL
SELECT game_id, n, seat, data ->> 'colour', -1, data ->> 'card' FROM happened(['crystal-returned'])
UNION ALL
SELECT game_id, n, seat, unnest([data ->> 'gave', data ->> 'took']), unnest([-1, 1]), 'swap'
FROM happened(['swapped'])
UNION ALL
SELECT game_id, n, seat, unnest(data ->> '$.paid[*]'), -1, 'purchase' FROM happened(['object-bought'])
UNION ALL
SELECT game_id, n, seat, unnest(data ->> '$.crystals[*]'), -1, 'plant' FROM happened(['plant-saved']);
COMMENT ON VIEW crystals IS 'Each crystal gained (change is 1) or given up (-1), the deal included.';

CREATE VIEW purchases AS
SELECT game_id, n, seat, data ->> 'object' AS object, data ->> '$.paid[*]' AS paid
FROM happened(['object-bought']);
COMMENT ON VIEW purchases IS 'Each object bought.';

CREATE VIEW cards AS
SELECT game_id, n, seat, data ->> 'card' AS card, (data ->> 'left')::INTEGER AS time_left
FROM happened(['card-drawn']);
COMMENT ON VIEW cards IS 'Each Time card drawn.';

CREATE VIEW time_spent AS
SELECT
    game_id, n, seat, coalesce(data ->> 'cause', 'draw') AS cause,
    coalesce((data ->> 'cards')::INTEGER, 1) AS cards
FROM happened(['card-drawn', 'time-lost']);
COMMENT ON VIEW time_spent IS 'The cards that left a deck: by a draw, toll, ditch or lost-time.';

CREATE VIEW plants AS
SELECT game_id, n, seat, data ->> 'plant' AS plant, type = 'plant-rescued' AS free
FROM happened(['plant-saved', 'plant-rescued']);
COMMENT ON VIEW plants IS 'Each plant saved. The free one is for ending in the room.';
