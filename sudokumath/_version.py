"""The package's version, which the build also reads."""

__version__ = "0.3.0"
