"""The colours, by name. Each hue has a strong form for lines and a `-soft` one to write on."""

from typing import Literal

Theme = Literal["auto", "light", "dark"]

# On light paper, and on dark.
COLOURS = {
    "paper": ("#ffffff", "#14171c"),
    "ink": ("#1b2129", "#e8ecf1"),
    "muted": ("#525c69", "#aab4c0"),
    "line": ("#8a94a1", "#748091"),
    "faint": ("#e6e9ee", "#2a303a"),
    "grey": ("#8a94a1", "#748091"),
    "grey-soft": ("#f5f6f8", "#1e232b"),
    "blue": ("#2b6cc4", "#6aa7f5"),
    "blue-soft": ("#e7f0fc", "#182a44"),
    "orange": ("#d9730d", "#f5a04c"),
    "orange-soft": ("#fdf0df", "#3b2914"),
    "green": ("#1f8a54", "#4fc48a"),
    "green-soft": ("#e4f5eb", "#153225"),
    "purple": ("#8250c8", "#b592f0"),
    "purple-soft": ("#f1eafb", "#2c2143"),
    "red": ("#cf3a3a", "#f47c7c"),
    "red-soft": ("#fcebeb", "#3e1d1f"),
    "teal": ("#0e8f9c", "#45c7d4"),
    "teal-soft": ("#e0f5f7", "#123136"),
    "pink": ("#c9479a", "#f08bc9"),
    "pink-soft": ("#fbe9f4", "#3b1d31"),
    "olive": ("#85850f", "#c4c44a"),
    "olive-soft": ("#f4f4da", "#2e2e14"),
    "brown": ("#8f5f3c", "#c99b78"),
    "brown-soft": ("#f4ece5", "#32261d"),
}
HUES = ("blue", "orange", "green", "purple", "red", "teal", "pink", "olive", "brown")


def hue(number: int) -> str:
    """Return the colour of a class or a method; after the last they repeat."""
    return HUES[number % len(HUES)]
