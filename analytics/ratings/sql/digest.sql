-- A number that changes with anything that the ratings read of a game.
SELECT sum(hash(hash(serial, variant, cluster, in_seat_order, ending, hash(names)))) AS digest FROM rated
