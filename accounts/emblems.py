"""The pictures and colours that a person may choose. `static/css/site/emblems.css` draws them."""

from typing import NamedTuple

from django.db import models
from django.utils.translation import pgettext_lazy


class Picture(models.TextChoices):
    SUN = "sun", pgettext_lazy("emblem", "Sun")
    MUSIC = "music", pgettext_lazy("emblem", "Music")
    STAR = "star", pgettext_lazy("emblem", "Star")
    LEAF = "leaf", pgettext_lazy("emblem", "Leaf")
    FLOWER = "flower", pgettext_lazy("emblem", "Flower")
    ANCHOR = "anchor", pgettext_lazy("emblem", "Anchor")
    BOLT = "bolt", pgettext_lazy("emblem", "Lightning")
    MOUNTAIN = "mountain", pgettext_lazy("emblem", "Mountain")
    WAVE = "wave", pgettext_lazy("emblem", "Waves")
    PALM = "palm", pgettext_lazy("emblem", "Palm tree")
    FISH = "fish", pgettext_lazy("emblem", "Fish")
    CAT = "cat", pgettext_lazy("emblem", "Cat")


class Colour(models.TextChoices):
    BLUE = "blue", pgettext_lazy("colour", "Blue")
    RED = "red", pgettext_lazy("colour", "Red")
    PURPLE = "purple", pgettext_lazy("colour", "Purple")
    ORANGE = "orange", pgettext_lazy("colour", "Orange")
    TEAL = "teal", pgettext_lazy("colour", "Teal")
    PINK = "pink", pgettext_lazy("colour", "Pink")
    GREEN = "green", pgettext_lazy("colour", "Green")
    GREY = "grey", pgettext_lazy("colour", "Grey")


class Emblem(NamedTuple):
    picture: str
    #: None for a computer, whose picture has colours of its own.
    colour: str | None = None


_PICTURES, _COLOURS = Picture.values, Colour.values


def default_for(user_id: int) -> Emblem:
    """Friends who arrive one after another get different pictures and different colours."""
    turn, place = divmod(user_id, len(_PICTURES))
    return Emblem(_PICTURES[place], _COLOURS[(user_id + turn) % len(_COLOURS)])
