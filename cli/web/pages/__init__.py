"""The pages, each with its routes."""

from cli.web.pages import table

ROUTES = [*table.ROUTES]
