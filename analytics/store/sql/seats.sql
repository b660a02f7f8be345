-- A row for each seat of each game, with its points by the scoring of its event.
CREATE MACRO every_seat() AS TABLE
SELECT * REPLACE (
    CASE WHEN status = 'finished' THEN if(is_set_aside, 0, coalesce(worth, points)[seat]) END AS points
)
FROM (
    SELECT *, generate_subscripts(names, 1)::INTEGER AS seat, unnest(names) AS name
    FROM _own.games LEFT JOIN _own.worth USING (scored_by, ending)
);
