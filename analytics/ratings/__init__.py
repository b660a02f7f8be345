"""Ratings on the Elo scale, with intervals. docs/ratings.md explains the methods."""

from analytics.ratings.rating import MODEL, Rating, Ratings, SeatTerm
from analytics.ratings.stored import ratings_in

__all__ = ["MODEL", "Rating", "Ratings", "SeatTerm", "ratings_in"]
