"""The pages, each with its routes."""

from cli.web.pages import rendering, table

ROUTES = [*rendering.ROUTES, *table.ROUTES]
