"""The settings that every method takes: flags of extract, corpus, evaluate and train."""

from dataclasses import dataclass
from typing import Annotated, Any

from typer import Option

from spacy_keygames.cli.command import OptionGroup
from spacy_keygames.cli.help import Section
from spacy_keygames.cli.values import ALL, Assignment, assignment, number, positive_or_all, whole
from spacy_keygames.jobs.lists import list_items, names_a_file
from spacy_keygames.jobs.vocabulary import vocabulary_of


def _share(help: str) -> Any:
    return Option(parser=number, metavar="0..1", help=help)


def _list(help: str) -> Any:
    return Option(metavar="LIST", help=help)


@dataclass(frozen=True)
class ControlOptions(OptionGroup):
    """Each field that is given becomes the setting of that name, so a new flag is one field."""

    section = Section(
        "Controls",
        "A LIST is phrases split by commas, a .txt file of them, or a .csv or .xlsx column.",
    )

    top_n: Annotated[
        Any, Option(parser=positive_or_all, metavar="N", help="a document's phrases, or all")
    ] = None
    min_score: Annotated[float | None, _share("drop weaker phrases")] = None
    style: Annotated[
        str | None, Option(metavar="NAME", help="phrases (the default), keywords or tags")
    ] = None
    min_words: Annotated[
        int | None, Option(parser=whole, metavar="N", help="drop shorter phrases")
    ] = None
    max_words: Annotated[
        int | None, Option(parser=whole, metavar="N", help="drop longer phrases")
    ] = None
    diversity: Annotated[float | None, _share("avoid shared words")] = None
    exclude: Annotated[list[str] | None, _list("drop these phrases")] = None
    exclude_words: Annotated[list[str] | None, _list("drop any phrase with these words")] = None
    exclude_ents: Annotated[
        list[str] | None, _list("drop entities of these labels (needs --model)")
    ] = None
    vocabulary: Annotated[
        list[str] | None, _list("choose from your own tags: a LIST, a table of synonyms, or SKOS")
    ] = None
    boost: Annotated[list[str] | None, _list("favour phrases near these terms")] = None
    assignments: Annotated[
        list[Assignment] | None,
        Option("--set", parser=assignment, metavar="NAME=VALUE", help="any other setting"),
    ] = None

    def settings(self, lang: str | None) -> dict[str, Any]:
        """`lang` chooses among the labels of a thesaurus."""
        settings = self._flags()
        if self.top_n == ALL:
            settings["top_n"] = None
        for name, values in self._lists().items():
            if name == "vocabulary":
                settings[name] = vocabulary_of(values, lang)
            else:
                settings[name] = [item for value in values for item in list_items(value)]
        return settings | self._assigned()

    def files(self) -> list[str]:
        """The files that the settings name, which an output must not replace."""
        listed = [value for values in self._lists().values() for value in values]
        return list(filter(names_a_file, [*listed, *map(str, self._assigned().values())]))

    def _flags(self) -> dict[str, Any]:
        given = {name: value for name, value in vars(self).items() if value is not None}
        given.pop("assignments", None)
        return given

    def _lists(self) -> dict[str, list[str]]:
        return {name: value for name, value in self._flags().items() if isinstance(value, list)}

    def _assigned(self) -> dict[str, Any]:
        return {each.name: each.value for each in self.assignments or ()}
