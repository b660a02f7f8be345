-- What the seats of each game share. Games of one cluster with the same seating may be one game over
-- again, so they are counted in `times`.
WITH repeated AS (
    SELECT serial, count(*) OVER (PARTITION BY variant, cluster, names) AS times
    FROM rated WHERE format = 'log'
)
SELECT serial, variant::INTEGER AS variant, ending, in_seat_order, cluster, coalesce(times, 1)::INTEGER AS times
FROM rated LEFT JOIN repeated USING (serial)
