"""The engine of dsh-memory: every rule, and no Qt."""

__version__ = "0.2.0"
