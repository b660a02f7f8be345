"""The pages, each with its routes."""

from cli.web.pages import home, rendering, table, tournament

ROUTES = [*rendering.ROUTES, *home.ROUTES, *table.ROUTES, *tournament.ROUTES]
