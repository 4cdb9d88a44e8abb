"""The characters that have a part to play in every language."""

# Characters with no width. Text repair also uses the first as padding, to keep offsets.
PADDING = "\xad"
INVISIBLE = "\xad\u200b\u2060\ufeff\u200e\u200f"
# Stands in for an en dash that is inside a term.
JOINING_DASH = "\u2012"
LINE_BREAKS = "\n\r\v\f\x85\u2028\u2029"
# The scripts that are written without spaces, to go inside a `regex` character class.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ーｰﾞﾟ\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"

_PLAIN_MARKS = str.maketrans("’‘“”‐‑–", "''\"\"---")


def with_plain_marks(text: str) -> str:
    """With straight quotes and plain hyphens."""
    return text if text.isascii() else text.translate(_PLAIN_MARKS)


def plain(text: str) -> str:
    return with_plain_marks(text).lower()
