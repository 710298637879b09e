"""Which release this is, and whether its hot modules are compiled."""

lazy from ilp import words

VERSION = "0.1.0"


def is_compiled() -> bool:
    """Tell whether the hot modules run as native code."""
    return not words.__file__.endswith(".py")
