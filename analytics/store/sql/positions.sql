-- `_position` is in positions.py.
CREATE VIEW main.positions AS
SELECT game_id, n, _position(copy, n) AS position
FROM (
    SELECT game_id, copy, unnest(range(moves + 1))::INTEGER AS n
    FROM store.chosen WHERE is_installed AND NOT is_withheld
)
