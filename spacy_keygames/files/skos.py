"""Reads the labels of a SKOS thesaurus, from RDF/XML, Turtle or N-Triples."""

import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import count
from typing import Any, NamedTuple
from urllib.parse import urljoin

from spacy_keygames.util.extras import import_extra
from spacy_keygames.words.languages import ENGLISH

from .problems import Unreadable
from .source import Source
from .synonyms import Entry

SKOS_EXTENSIONS = ("rdf", "xml", "owl", "skos", "ttl", "n3", "nt", "jsonld")
_RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
_SKOS = "http://www.w3.org/2004/02/skos/core#"
_SKOS_XL = "http://www.w3.org/2008/05/skos-xl#"
_XML = "{http://www.w3.org/XML/1998/namespace}"
_TYPE, _DEPRECATED = f"{_RDF}type", "http://www.w3.org/2002/07/owl#deprecated"
_LITERAL_FORM = f"{_SKOS_XL}literalForm"
_PREFERRED = {f"{space}prefLabel" for space in (_SKOS, _SKOS_XL)}
_ALTERNATIVE = {f"{space}{kind}Label" for space in (_SKOS, _SKOS_XL) for kind in ("alt", "hidden")}
_USED = {_TYPE, _DEPRECATED, _LITERAL_FORM, *_PREFERRED, *_ALTERNATIVE}
_NO_CONCEPTS = {f"{_SKOS}{kind}" for kind in ("ConceptScheme", "Collection", "OrderedCollection")}
_LONGEST_CAUSE = 200


class _Statement(NamedTuple):
    subject: str
    predicate: str
    # A text, or the name of another subject.
    value: str
    lang: str


def read_skos(source: Source, lang: str | None) -> list[Entry]:
    """Each concept's preferred label, with its alternative and hidden ones, in one language.

    With no `lang`, that is English if the file has it, and otherwise the file's commonest.
    """
    statements = [each for each in _statements(source) if each.predicate in _USED]
    labels = list(_labels(statements))
    languages = Counter(label.lang for label in labels if label.predicate in _PREFERRED)
    if not languages:
        raise Unreadable("it has no SKOS concept with a prefLabel")
    named = [code for code, _ in languages.most_common() if code]
    if lang and lang not in languages and "" not in languages:
        raise Unreadable(f"it has no labels in '{lang}', only in {', '.join(named)}")
    chosen = lang or (ENGLISH if ENGLISH in named else next(iter(named), ""))
    if len(named) > 1 and not lang:
        source.note(f"its labels in '{chosen}' are used; --lang chooses another language")
    return _by_preferred_label(label for label in labels if label.lang in (chosen, ""))


def _labels(statements: list[_Statement]) -> Iterator[_Statement]:
    """Those of the concepts that are in use. In SKOS-XL, a label is a subject that has a text."""
    forms = {each.subject: each for each in statements if each.predicate == _LITERAL_FORM}
    unwanted = {
        subject
        for subject, predicate, value, _ in statements
        if (predicate == _TYPE and value in _NO_CONCEPTS)
        or (predicate == _DEPRECATED and value.strip() in ("true", "1"))
    }
    for each in statements:
        is_label = each.predicate in _PREFERRED or each.predicate in _ALTERNATIVE
        form = forms.get(each.value) if each.predicate.startswith(_SKOS_XL) else each
        if is_label and form and form.value.strip() and each.subject not in unwanted:
            text, lang = " ".join(form.value.split()), form.lang.lower().partition("-")[0]
            yield _Statement(each.subject, each.predicate, text, lang)


def _by_preferred_label(labels: Iterable[_Statement]) -> list[Entry]:
    """In alphabetical order, since statements have none of their own."""
    preferred: dict[str, list[_Statement]] = defaultdict(list)
    others: dict[str, list[_Statement]] = defaultdict(list)
    for label in labels:
        (preferred if label.predicate in _PREFERRED else others)[label.subject].append(label)
    synonyms: dict[str, set[str]] = defaultdict(set)
    for concept, own in preferred.items():
        name = min(own, key=lambda label: (not label.lang, label.value)).value
        synonyms[name].update(label.value for label in (*own, *others[concept]))
    return [(name, sorted(synonyms[name] - {name})) for name in sorted(synonyms)]


def _statements(source: Source) -> Iterator[_Statement]:
    opening = source.opening.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if opening.startswith((b"{", b"[{", b"[\n", b"[\r")):
        # Its parser would fetch the contexts that the file names.
        raise Unreadable("it is JSON-LD, which is not supported; save it as RDF/XML or Turtle")
    first_tag = opening.partition(b">")[0]
    is_xml = opening.startswith((b"<?", b"<!")) or (opening[:1] == b"<" and b"xmlns" in first_tag)
    return _from_xml(source) if is_xml else _from_turtle(source)


def _from_turtle(source: Source) -> Iterator[_Statement]:
    graph = import_extra("rdflib", "skos").Graph(store="SimpleMemory")
    # It would log a traceback for each ill-formed date, and no date is used.
    logging.getLogger("rdflib.term").setLevel(logging.ERROR)
    text = StringIO(source.text(), newline=None).read()
    try:
        graph.parse(data=text, format="turtle")
    # For a file that is cut short, its parser raises errors of several kinds.
    except (SyntaxError, ValueError, IndexError, AssertionError, RecursionError) as error:
        cause = " ".join(str(error).split())[:_LONGEST_CAUSE]
        raise Unreadable(f"it is neither RDF/XML nor valid Turtle ({cause})") from error
    for subject, predicate, value in graph:
        lang = getattr(value, "language", None) or ""
        yield _Statement(str(subject), str(predicate), str(value), lang)


def _from_xml(source: Source) -> Iterator[_Statement]:
    """rdflib would take many times as long, and thesauri are large."""
    from lxml import etree

    with source.file() as file:
        # Thesauri abbreviate their addresses by entities of their own, which are safe to expand.
        events = etree.iterparse(
            file, resolve_entities="internal", no_network=True, remove_comments=True
        )
        numbers = count()
        try:
            for _, element in events:
                root = element.getparent()
                if root is not None and root.getparent() is None:
                    name, lang = _name(element, numbers), root.get(f"{_XML}lang", "")
                    yield from _about(element, name, lang, numbers)
                    element.clear()
        except etree.XMLSyntaxError as error:
            raise Unreadable(f"it is not valid XML ({error.msg})") from error


def _about(node: Any, subject: str, lang: str, numbers: Iterator[int]) -> Iterator[_Statement]:
    """What an element says of its subject, and of any others that are described inside it."""
    lang = node.get(f"{_XML}lang", lang)
    yield _Statement(subject, _TYPE, _address(node.tag), "")
    for attribute, text in node.items():
        yield _Statement(subject, _address(attribute), text, lang)
    for said in node.iterchildren("*"):
        predicate, own_lang = _address(said.tag), said.get(f"{_XML}lang", lang)
        is_node_too = said.get(f"{{{_RDF}}}parseType") == "Resource"
        inner = [said] if is_node_too else list(said.iterchildren("*"))
        for other in inner:
            name = _name(other, numbers)
            yield _Statement(subject, predicate, name, "")
            yield from _about(other, name, own_lang, numbers)
        if predicate in _USED and not inner:
            yield _Statement(subject, predicate, said.text or _name(said, None), own_lang)


def _name(element: Any, numbers: Iterator[int] | None) -> str:
    """The subject that an element names. With `numbers`, one that names none gets a new one."""
    for attribute, prefix in (("about", ""), ("resource", ""), ("ID", "#"), ("nodeID", "_:")):
        if (name := element.get(f"{{{_RDF}}}{attribute}")) is not None:
            is_whole = ":" in prefix + name
            return str(prefix + name if is_whole else urljoin(element.base or "", prefix + name))
    return f"_ {next(numbers)}" if numbers else ""


def _address(tag: str) -> str:
    return tag[1:].replace("}", "", 1)
