-- How much help do people take?
-- The share of games with a person in them in which a move was taken back, or a hint asked for.
SELECT game_id, unnest(['Undo', 'Hint']) AS subject, unnest([undos > 0, hints > 0]) AS value
FROM played_out WHERE game_id IN (SELECT game_id FROM seats WHERE kind = 'person')
