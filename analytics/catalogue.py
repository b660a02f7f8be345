"""The translations of this package's texts."""

from eventcore import Catalogue

_ = Catalogue(__file__)
