"""GURPS Desk. The supported interfaces are the command line and saved files; the Python modules are internal."""

# In this order, and before the rest of pydantic, which PySide's import hook can otherwise catch half loaded.
import pydantic.errors
import pydantic.fields  # noqa: F401

__version__ = "0.2.0"
