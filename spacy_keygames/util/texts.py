"""The check that every text passes before it is read."""

MAX_CHARACTERS = 10_000_000


def check_text(text: object, limit: int = MAX_CHARACTERS) -> str:
    if not isinstance(text, str):
        raise TypeError(f"Expected a text as a str, not {type(text).__name__}.")
    if len(text) > limit:
        raise ValueError(
            f"The text has {len(text):,} characters, over the limit of {limit:,}. Split it."
        )
    return text
