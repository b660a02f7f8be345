"""The translations of the commands' help, and of the errors in a command line."""

from eventcore import Catalogue

_ = Catalogue(__file__)
