"""Text and Prolog as HTML, for reports and notebooks. Every text of a user's passes through `escape`."""

import html
import re
from collections.abc import Mapping
from itertools import groupby

from pygments.lexers.prolog import PrologLexer
from pygments.token import Comment, Name, Number, String

# Control characters, half surrogates, and the marks that would reorder the text around them.
_UNSEEN = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_ROLES = {
    **dict.fromkeys([Comment.Single, Comment.Multiline], "remark"),
    **dict.fromkeys([Number, Number.Integer, Number.Float, String.Double], "constant"),
    Name.Variable: "variable",
}


def clipped(plain: str, most: int) -> str:
    """Cut a text after so many characters, and say how many are left out."""
    return plain if len(plain) <= most else f"{plain[:most]}… ({len(plain) - most:,} more characters)"


def escape(plain: str) -> str:
    """Escape a text, and show its invisible characters."""
    if plain.isalnum():
        return plain
    return html.escape(_UNSEEN.sub(lambda found: ascii(found[0])[1:-1], plain))


def highlighted(program: str, attributes: Mapping[str, str]) -> str:
    """Escape a program, and give each `remark`, `constant` or `variable` any attribute listed for it."""
    tokens, pieces = PrologLexer().get_tokens_unprocessed(program), []
    for attribute, run in groupby(tokens, lambda token: attributes.get(_ROLES.get(token[1], ""))):
        piece = escape("".join(each[2] for each in run))
        pieces.append(f"<span {attribute}>{piece}</span>" if attribute else piece)
    return "".join(pieces)
