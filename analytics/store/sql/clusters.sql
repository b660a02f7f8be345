-- The games of each cluster, and how many clusters went the same way.
SELECT variant, games, count(*) AS count
FROM (
    SELECT variant, list_sort(list({players: names, kind: result, winners: winners, places: places, teams: teams})) AS games
    FROM counted WHERE NOT cooperative AND cause IS DISTINCT FROM 'no-show'
    GROUP BY variant, cluster
)
GROUP BY ALL ORDER BY ALL
