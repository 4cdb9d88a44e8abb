import pytest

from spacy_keygames import extract

PROSE = "Heat pumps outsold gas boilers, as a government grant cut the price."
CODE = "widget factory = make(widget factory)"


def keys(text):
    return {phrase.key for phrase in extract(text, top_n=None)}


@pytest.mark.parametrize(
    "text",
    [
        f"Heating\n~~~~~~~\n\n{PROSE}\n\nCooling\n~~~~~~~\n\nThe agency agrees.",
        f"Heating\n~~~~~~~\n{PROSE}\n\nCooling\n~~~~~~~\nThe agency agrees.",
        f"Use\n~~~\n{PROSE}\n\nFAQ\n~~~\nThe agency agrees.",
        f"Heating\n```````\n\n{PROSE}\n\nCooling\n```````\n\nThe agency agrees.",
        f"It began.\n\n~~~\n{PROSE}\n~~~\n\nIt ended.",
        f"It began.\n\n~~~~~~~~~~\n\n{PROSE}\n\n~~~~~~~~~~\n\nIt ended.",
        f"Run ```ls```\n{PROSE}\nThen ```pwd```",
        f"Put a `<script>` tag in the head. {PROSE} Close it with `</script>`.",
        f"Put a <style> tag in the head. {PROSE} Close it with </style>.",
        f'Write "<script>" first. {PROSE} Then write "</script>".',
    ],
)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_marks_that_only_look_like_code_hide_no_prose(text, newline):
    assert {"heat pump", "government grant"} <= keys(text.replace("\n", newline))


@pytest.mark.parametrize(
    "block",
    [
        *(
            f"{fence}{info}\n{CODE}\n{fence}"
            for fence in ("```", "~~~")
            for info in ("", "c++", " sh", "{r, echo=FALSE}", 'python title="app.py"', " {.js}")
        ),
        f"````md\n{CODE}\n````",
        f"<script>\n{CODE}\n</script>",
        f"<script> var {CODE}</script>",
        f"<script>'use strict'; {CODE}</script>",
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_code_is_left_out_and_the_prose_between_is_kept(block, gap):
    found = keys(f"{block}{gap}{PROSE}\n\n{block}\n")
    assert "government grant" in found and not any("widget" in key for key in found)
