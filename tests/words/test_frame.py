"""What surrounds prose is blanked out, and prose that only looks like it stays."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_keygames import extract
from spacy_keygames.words.frame import Frame
from spacy_keygames.words.languages import rules_for
from spacy_keygames.words.latex import without_latex
from spacy_keygames.words.running_heads import without_running_heads


def prose(text):
    repaired = Frame(rules_for("en")).remove(without_latex(text))
    assert len(repaired) == len(text)
    return " ".join(repaired.replace("\xad", "").replace("|", " ").split())


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("---\nlayout: post\ntitle: Pruning\ntags:\n- misc\n---\nCut wood.", "Pruning Cut wood."),
        ('+++\ndraft = true\ntitle = "Pruning"\n+++\nCut wood.', '"Pruning" Cut wood.'),
        ("Title: Pruning\nSlug: entry-4\nStatus: draft\n\nCut wood.", "Pruning Cut wood."),
        ("WEBVTT\n\n00:01.000 --> 00:04.200\n<v Ann>Roof.\n\n00:05.000 --> 00:06.000\n(rain falls)", "Roof."),
        ("Message-ID: <1@example.net>\nX-Mailer: Post 2\nSubject: Roof\n\nFollow-Up: wall", "Roof Follow-Up: wall"),
        ("ANN: The roof leaks.\nBO: (sighs) Again? [door slams]\nANN: Yes.", "The roof leaks. Again? Yes."),
        ("[00:01] Speaker 1: Roof.\n[00:02] Speaker 2: Wall.\n[00:03] Speaker 3: Door.", "Roof. Wall. Door."),
        ("Jane Doe  0:04\nMy roof.\n\nJohn Roe  0:09\nWall.\n\nJane Doe  1:15\nDoor.", "My roof. Wall. Door."),
        ("<ann> roof?\n<bo> wall\n<ann> door", "roof? wall door"),
        ("**Host:** Roof?\n**Guest:** Wall.\n**Host:** Door.", "Roof? Wall. Door."),
        ("Anna: I mend roofs.\nCustomer: We pay.\nAnna: I agree.", "I mend roofs. We pay. I agree."),
        ("Request: You write.\nReply: I will.\nRequest: Go on.", "You write. I will. Go on."),
        ("Sales: We ask\nif June?\nDesign: August.\nSales: We wait.", "We ask if June? August. We wait."),
        ("Sales: Is it June?\nEngineering: August.\nSales: We wait.", "Is it June? August. We wait."),
        ("Marketing: We need one.\nDesign: Yeah, two.\nMarketing: Fine.", "We need one. Yeah, two. Fine."),
        ("so {vocalsound} the roof [Applause] leaks", "so the roof leaks"),
        ("From: Jane Doe\nTo: John Roe\nSubject: Roof\n\nHi John,\n\nIt leaks.", "Roof It leaks."),
        ("The roof over the porch leaks.\n\nKind regards,\nJane Doe\nHead of Sales\nExample Ltd\n\nP.S. Wall too.", "The roof over the porch leaks. P.S. Wall too."),
        (
            "The roof over the porch leaks.\n\nThanks,\nJane\n\nThis message is confidential and meant for the person named\nabove and nobody else.",
            "The roof over the porch leaks.",
        ),
        ("It leaks.\nSent from my phone\n\nOn 4 May 2024, John Roe wrote:\n> Roof?", "It leaks. > Roof?"),
        ("\\section{Roofs}\\label{sec:a}\nA \\emph{flat} roof $x_i$ leaks~\\cite{doe}. % todo", "{Roofs} A flat roof leaks ."),
        ("Thus\n\\begin{align*}\nroof &= wall\n\\end{align*}\nholds.", "Thus holds."),
    ],
)  # fmt: skip
def test_the_frame_goes(text, expected, newline):
    assert prose(text.replace("\n", newline)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "---\nA heading\n---\nRoofs leak.",
        "Python: a language.\nRust: another one.\nGo: a third.",
        "From: the roof to the cellar\nit leaks.",
        "Cheers\nThe roof is mended now, and the wall will be painted next week.",
        "She said [the mayor] was (mostly) right about the [[heat pump]].",
        "It costs $5 or $6, and is 20% off in C:\\Users\\ann.",
        "Hi, the roof leaks and\nthe wall is wet.",
        "Thanks\n- mend the roof\n- paint the wall",
        "Thanks\nWe moved the cluster to version 1.29.\nThe budget is now $40,000.",
        "Thanks\nThe pump failed again last night and the invoice was sent in error.",
        "Release notes for the second version\n--\nFaster image decoding\nNew dark theme",
        "Diabetes: stable.\nAsthma: worse.\nDiabetes: worse.\nAsthma: stable.",
        "Python: We use it for scripts.\nRust: Our services run on it.\nPython: You need 3.11.",
        "- London: We opened a shop (our second).\n- Paris: Our lease ends.\n- London: We hired.",
        "Battery: Is it charged?\nScreen: Is it clean?\nBattery: Is it swollen?",
        "Programme\n09:00 Roofs: an introduction\n10:00 Walls: a survey\n11:00 Doors: the risks",
        "Title: Printer jam\nProblem: The printer jams.\nSolution: Replace the roller.\n\nDone.",
        "---\nUpdate: the recall covers all pumps.\n\nOwners get a refund.\n---\nMore soon.",
        "Nitrous oxide (laughing gas) is used, as are drops (dry coughs and fever).",
        "Toys\nHello Kitty\n--- Solar Panel Installation ---\nSent from Mars by the rover",
        "Travel claim\nFrom: London\nTo: New York\nThe flight was late.",
        "Open C:\\users\\ann\\temp{1} and 50 % of the disk is used.",
    ],
)
def test_prose_that_looks_like_a_frame_stays(text):
    closing = text.split()[0] if text.startswith(("Cheers", "Thanks")) else ""
    expected = text.removeprefix(closing).replace("\n--\n", "\n")
    assert prose(text).removeprefix(closing).strip() == " ".join(expected.split())


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Q: What is hypertension (high blood pressure)?\nA: Bad.\nQ: Why?", "high blood pressure"),
        ("We use \\emph{it}. Accuracy rose by 5 % on the benchmark.", "on the benchmark"),
        ("\\section{A} The laptop costs $500 and the keyboard US$80.", "and the keyboard"),
        ("\\section{A} One \\\\[2mm] protein folding. Then \\[ x \\] holds.", "protein folding"),
        ("See \\href{http://example.com}{molecular dynamics}.", "molecular dynamics"),
    ],
)
def test_prose_inside_a_frame_stays(text, kept):
    assert kept in prose(text)


def test_an_emphasised_phrase_has_its_own_offsets():
    text = "We use \\emph{gradient descent} daily."
    ((start, end),) = extract(text)[0].offsets
    assert text[start:end] == "gradient descent"


PARTS = [
    *"--- +++ title: From: To: Subject: Ann: Bo: [0:01] Regards, -- \\begin{math} \\end{math}".split(),
    *"\\emph{ } $ % [ ] ( ) { roof wall. confidential On wrote: >".split(),
    *["\n"] * 8,
    *[" "] * 8,
    "\r\n",
]


@given(st.lists(st.sampled_from(PARTS), max_size=40))
def test_only_blanks_are_ever_written(parts):
    text = "".join(parts)
    repaired = Frame(rules_for("en")).remove(text)
    assert all(new in (old, " ", "|") for old, new in zip(text, repaired, strict=True))
    assert len(without_latex(text)) == len(text)


def pages_between(head, first_line="Notes on drying grain"):
    page = "Damp grain spoils in the silo, and so the farmer dries it with warm air. " * 20
    return first_line + "\n" + "".join(f"{page}\n{head.format(n)}\n" for n in range(8, 13))


@pytest.mark.parametrize("head", ["Journal of Rural Studies {}", "{} Annual Tractor Congress 2019"])
def test_a_running_head_is_no_keyphrase(head):
    text = pages_between(head)
    repaired = without_running_heads(text)
    assert len(repaired) == len(text)
    assert repaired.replace("|", "").split() == pages_between("").split()
    assert not {"Journal", "Tractor"} & {word for p in extract(text) for word in p.text.split()}


@pytest.mark.parametrize(
    "text",
    [
        pages_between("And the rain came down again."),
        pages_between("Notes on Drying Grain {}"),
        "Pump failure in hall {}\n" * 200,
    ],
    ids=["refrain", "title", "log"],
)
def test_other_repeated_lines_stay(text):
    assert without_running_heads(text) == text
