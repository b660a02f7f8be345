"""The translations of the commands' help, and of Typer's own words."""

from eventcore import Catalogue

_ = Catalogue(__file__)
