-- What it takes to build each game's rules. The standard box has no `components`.
SELECT copy, log, game, len(names) AS players, options, components
FROM store.chosen
LEFT JOIN (SELECT DISTINCT ON (game, box) * FROM store.boxes WHERE box <> 'standard') USING (game, box)
