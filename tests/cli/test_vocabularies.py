import csv
import gzip
import io
import json

import openpyxl
import pytest

from benchmarks.samples import TABLES
from spacy_keygames.cli.main import main
from spacy_keygames.evaluation import evaluate
from spacy_keygames.jobs.lists import list_items
from spacy_keygames.jobs.vocabulary import vocabulary_of

TAGS = {"Carbon dioxide": ["CO2", "carbonic gas"], "Forêts": []}
NAMESPACES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "s": "http://www.w3.org/2004/02/skos/core#",
    "xl": "http://www.w3.org/2008/05/skos-xl#",
    "owl": "http://www.w3.org/2002/07/owl#",
}
OPENING = "<rdf:RDF " + " ".join(f'xmlns:{name}="{url}"' for name, url in NAMESPACES.items()) + ">"
THESAURUS = f"""<?xml version="1.0"?><!DOCTYPE rdf:RDF [<!ENTITY own "urn:own:">]>{OPENING}
<s:ConceptScheme rdf:about="&own;all"><s:prefLabel>My thesaurus</s:prefLabel></s:ConceptScheme>
<s:Concept rdf:about="&own;1" xml:lang="en-GB">
  <s:prefLabel>Carbon
    dioxide</s:prefLabel>
  <s:prefLabel xml:lang="de">Kohlendioxid</s:prefLabel>
  <xl:altLabel><xl:Label><xl:literalForm>carbonic gas</xl:literalForm></xl:Label></xl:altLabel>
  <s:related><s:Concept s:prefLabel="Forêts"/></s:related>
</s:Concept>
<rdf:Description rdf:about="urn:own:1"><s:hiddenLabel>CO2</s:hiddenLabel></rdf:Description>
<s:Concept><s:prefLabel>Old</s:prefLabel><owl:deprecated>true</owl:deprecated></s:Concept>
</rdf:RDF>"""
TURTLE = f"""@prefix s: <{NAMESPACES["s"]}> .
<urn:1> a s:Concept ; s:prefLabel "Carbon dioxide"@en ; s:altLabel "carbonic gas"@en, "CO2" .
<urn:2> s:prefLabel "Forêts"@en ."""


@pytest.fixture
def read(tmp_path):
    def written_and_read(name, content, lang=None):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return vocabulary_of([str(tmp_path / name)], lang)

    return written_and_read


@pytest.mark.parametrize(
    "content",
    [
        "label,synonyms\nCarbon dioxide,CO2; carbonic gas\nForêts,\n",
        'Term,Aliases,Notes\nCarbon dioxide,"CO2, carbonic gas",a gas\nForêts\n',
        "label,synonyms\nCarbon dioxide,CO2,carbonic gas\nFore\u0302ts",
        "synonym,tag\nCO2,Carbon dioxide\n,Forêts\ncarbonic gas,Carbon dioxide\n",
        "Our tags;;\r\n\r\nID;Begriff;Synonym 1;Synonym 2\r\n7;Carbon dioxide;CO2;carbonic gas\r\n;;\r\n8;Forêts;;",
        "```csv\nlabel,synonyms\nCarbon dioxide,CO2; carbonic gas\nForêts,\n```\n",
        "label,synonyms,uses\nCarbon dioxide,CO2; carbonic gas,7\nForêts,,5\nTotal,,12\n\n",
        "prefLabel\taltLabel\nCarbon dioxide\tCO2|carbonic gas\nForêts\n".encode("utf-16"),
    ],
)
def test_a_table_of_synonyms_is_read_as_people_lay_it_out(read, content):
    assert read("tags.csv", content) == TAGS


def test_a_last_label_may_be_total(read):
    tags = read("tags.csv", "label,synonyms,uses\nShell,,7\nBP,,5\nTotal,,3\n")
    assert list(tags) == ["Shell", "BP", "Total"]


@pytest.mark.parametrize("content", ["id\n17\n18\n", "17\n18\n", "id,uses\n17,0.5\n18,2\n", "17"])
def test_a_list_of_nothing_but_numbers_gets_a_note(read, capsys, content):
    assert "17" in read("tags.csv", content)
    assert "tags.csv: it lists numbers" in capsys.readouterr().err
    assert read("tags.csv", "term\n17\nkettle\n") == ["17", "kettle"]
    assert not capsys.readouterr().err


def test_a_list_that_is_cut_short_is_named(tmp_path):
    (tmp_path / "stop.txt.gz").write_bytes(gzip.compress(b"heat pump\nkettle\n")[:-8])
    with pytest.raises(ValueError, match=r"stop\.txt\.gz: .*ended"):
        list_items(str(tmp_path / "stop.txt.gz"))


def test_a_workbook_has_synonyms_too(read):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["Label", "Synonyms"], ["Carbon dioxide", "CO2\ncarbonic gas"]):
        book.active.append(row)
    more = book.create_sheet()
    for row in (["Label", "Synonyms"], ["Forêts"]):
        more.append(row)
    book.save(file)
    assert read("tags.xlsx", file.getvalue()) == TAGS


def test_a_table_with_no_column_of_synonyms_is_a_list_and_says_so(read, capsys):
    assert read("tags.csv", "heat pump,energy\nkettle,kitchen\n") == ["heat pump", "kettle"]
    assert "no column is headed 'synonyms'" in capsys.readouterr().err


@pytest.mark.parametrize("header", ["Also called", "Also known as:", "A.K.A.", "Other names"])
def test_synonyms_as_people_head_them(read, capsys, header):
    assert read("tags.csv", f"Tag,{header}\nMusic,songs\n") == {"Music": ["songs"]}
    assert not capsys.readouterr().err


LISTED = [("Music", "songs | Spotify"), ("Price", "cost; sale"), ("Setup", "install")]


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
@pytest.mark.parametrize(
    "rows",
    [
        LISTED,
        [("Tag", "What to look for"), *LISTED],
        [("Category", "Keywords"), *LISTED],
        [("No.", "Triggers", "Tag"), *((at, own, tag) for at, (tag, own) in enumerate(LISTED))],
    ],
)
def test_a_column_of_lists_is_synonyms_whatever_its_header(read, capsys, extension, rows):
    tags = read(f"tags.{extension}", TABLES[extension](rows))
    assert tags == {"Music": ["songs", "Spotify"], "Price": ["cost", "sale"], "Setup": ["install"]}
    assert "is read as synonyms" in capsys.readouterr().err


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
@pytest.mark.parametrize(
    "column",
    [
        ("Categories", "fun, home", "money, shops"),
        ("Team", "sales, support", "sales, support"),
        ("Why", "If it is played, sung or streamed at any time", "What was paid, or is owed"),
        ("Uses", 7, 5),
    ],
)
def test_other_facts_about_a_tag_are_not_synonyms(read, extension, column):
    rows = list(zip(("Tag", "Music", "Price"), column, strict=True))
    assert read(f"tags.{extension}", TABLES[extension](rows)) == ["Music", "Price"]


def test_a_comma_does_not_make_a_column_synonyms(read):
    rows = [("Name", "Location"), ("Louvre", "Paris, France"), ("Prado", "Madrid, Spain")]
    assert read("tags.csv", TABLES["csv"](rows)) == ["Louvre", "Prado"]


def test_a_workbook_whose_second_column_may_be_anything_is_refused(read):
    with pytest.raises(ValueError, match="Head them 'label' and 'synonyms'"):
        read("tags.xlsx", TABLES["xlsx"]([("Tag", "Or"), ("Music", "songs"), ("Price", "cost")]))


def test_a_sheet_has_the_tags_of_a_plain_list_as_the_list_spells_them(jsonl, capsys):
    texts = ["I love music.", "The light bulbs.", "Ask IT support.", "It is about AIDS.", "No."]
    rows = jsonl("in.jsonl", [{"text": text} for text in texts])
    tags = "Music,Light-Bulb,IT Support,aid,AIDS"
    command = ["extract", str(rows), "--vocabulary", tags, "--keep-fields"]
    assert main(command) == 0
    cells = [row["keyphrases"] for row in csv.DictReader(io.StringIO(capsys.readouterr().out))]
    assert cells == ["Music", "Light-Bulb", "IT Support", "AIDS", ""]
    assert main([*command, "--format", "jsonl"]) == 0
    (phrase,) = json.loads(capsys.readouterr().out.splitlines()[1])["keyphrases"]
    assert (phrase["text"], phrase["key"]) == ("light bulbs", "light bulb")


@pytest.mark.parametrize("output", ["out.jsonl", "out.parquet"])
def test_saved_tags_are_scored_by_their_labels(jsonl, tmp_path, output):
    rows = [{"id": 1, "text": "It cuts CO2.", "keyphrases": ["Carbon dioxide"]}]
    gold = jsonl("gold.jsonl", rows)
    texts = jsonl("in.jsonl", [{"id": 1, "text": rows[0]["text"]}])
    tags, saved = tmp_path / "tags.csv", str(tmp_path / output)
    tags.write_text("label,synonyms\nCarbon dioxide,CO2\n")
    assert (
        main(["extract", str(texts), "--vocabulary", str(tags), "--keep-fields", "-o", saved]) == 0
    )
    assert evaluate(gold, predictions=[saved]).systems[saved]["F1@5"] == 1


def test_skos_is_read_in_one_language(read, capsys):
    assert read("tags.rdf.gz", gzip.compress(THESAURUS.encode())) == TAGS
    assert "its labels in 'en' are used" in capsys.readouterr().err
    assert read("tags.xml", THESAURUS.encode("utf-16"), "de") == {"Kohlendioxid": ["CO2"]}


def test_skos_is_read_from_turtle(read):
    pytest.importorskip("rdflib")
    assert read("tags.ttl", TURTLE) == TAGS
    with pytest.raises(ValueError, match="no labels in 'fr', only in en"):
        read("tags.ttl", TURTLE, "fr")
    with pytest.raises(ValueError, match="nor valid Turtle"):
        read("tags.ttl", TURTLE[:-6])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("tags.csv", "label,synonyms\n,CO2\n", "row 2 has the synonym 'CO2', but no label"),
        ("tags.csv", 'label,synonyms\na,b\n"c,d\ne,f\n', "row 3 has a stray quotation mark"),
        ("tags.xlsx", "", "not a zip file"),
        ("tags.csv", "label,synonyms\n", "it has no labels"),
        ("tags.rdf", THESAURUS[:-30], "it is not valid XML"),
        ("tags.rdf", f"{OPENING}</rdf:RDF>", "no SKOS concept"),
        ("tags.jsonld", '{"@graph": []}', "save it as RDF/XML or Turtle"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(read, name, content, message):
    with pytest.raises(ValueError, match=f"{name}: .*{message}"):
        read(name, content)


def test_a_thesaurus_cannot_pull_in_another_file(read, tmp_path):
    (tmp_path / "other.txt").write_text("private")
    entity = f'<!DOCTYPE r [<!ENTITY x SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    concept = "<s:Concept><s:prefLabel>&x;</s:prefLabel></s:Concept>"
    with pytest.raises(ValueError, match="not valid XML"):
        read("tags.rdf", f"{entity}{OPENING}{concept}</rdf:RDF>")


@pytest.mark.parametrize("extension", ["csv", "xlsx"])
def test_a_collections_topics_are_written_as_a_vocabulary_and_tag_it(jsonl, capsys, extension):
    texts = [
        "A support vector machine (SVM) won.",
        "The SVM lost.",
        "My TV.",
        "A TV.",
        "A new TV.",
        "The tv.",
    ]
    rows = jsonl("in.jsonl", [{"text": text} for text in texts])
    tags = rows.with_name(f"tags.{extension}")
    writing = ["--table", "vocabulary", "--limit", "2", "--output", str(tags)]
    assert main(["corpus", str(rows), *writing]) == 0
    tagging = ["extract", str(rows), "--vocabulary", str(tags)]
    assert main([*tagging, "--keep-fields", "--format", "csv"]) == 0
    tagged = csv.DictReader(io.StringIO(capsys.readouterr().out))
    assert [row["keyphrases"] for row in tagged] == ["support vector machine"] * 2 + ["TV"] * 4
    assert main(tagging) == 0
    assert capsys.readouterr().out.count("support vector machine") == 2
