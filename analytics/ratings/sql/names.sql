-- A number for each player. Guests have none.
CREATE OR REPLACE TEMP TABLE rated_names AS
SELECT name, (row_number() OVER (ORDER BY name) - 1)::INTEGER AS player
FROM (SELECT DISTINCT unnest(names) AS name FROM rated) WHERE name <> ''
