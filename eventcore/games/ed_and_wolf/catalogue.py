"""The translations of this game's texts."""

from eventcore import Catalogue

_ = Catalogue(__file__)
