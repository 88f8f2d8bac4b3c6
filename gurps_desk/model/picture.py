"""A map's picture."""

from gurps_desk.core.base import Frozen


class Picture(Frozen):
    """A map's image. It is stored separately, since the fight, an encounter and a saved map may all show it."""

    id: str
    data: str
    """An image file, in base64."""
