"""Which documents to read, and how."""

from dataclasses import dataclass
from typing import Annotated

from typer import Argument, Option

from spacy_keygames.cli.command import OptionGroup
from spacy_keygames.cli.help import Section
from spacy_keygames.cli.values import choice_option, encoding_name, unquoted
from spacy_keygames.files.documents import Reading
from spacy_keygames.files.formats import BUILT_IN_FORMATS
from spacy_keygames.files.kinds import checked_format
from spacy_keygames.files.parts import SPLITS
from spacy_keygames.files.sniffing import USUAL_TEXT_FIELD
from spacy_keygames.util.texts import MAX_CHARACTERS


@dataclass(frozen=True)
class InputOptions(OptionGroup):
    section = Section(
        "Input",
        f"The formats, each also as .gz: {', '.join(BUILT_IN_FORMATS)}. "
        f"A document may have up to {MAX_CHARACTERS:,} characters.",
    )

    files: Annotated[
        list[str] | None, Argument(metavar="FILE", help="files or folders; - is standard input")
    ] = None
    text_field: Annotated[str, Option(metavar="NAME", help="the column of texts")] = (
        USUAL_TEXT_FIELD
    )
    title_field: Annotated[
        str | None, Option(metavar="NAME", help="default: title, if there is one")
    ] = None
    id_field: Annotated[str | None, Option(metavar="NAME", help="default: id, if there is one")] = (
        None
    )
    lang_field: Annotated[
        str | None, Option(metavar="NAME", help="a field with each row's language code")
    ] = None
    split: Annotated[str | None, choice_option(SPLITS, "a result for each such part")] = None
    input_format: Annotated[str | None, Option(metavar="NAME", help="overrides the extension")] = (
        None
    )
    encoding: Annotated[
        str | None, Option(parser=encoding_name, metavar="NAME", help="default: detected")
    ] = None

    @property
    def paths(self) -> list[str]:
        return [unquoted(path) for path in self.files or ()]

    def reading(self, lang: str | None) -> Reading:
        return Reading(
            self.text_field,
            self.title_field,
            self.id_field,
            self.input_format and checked_format(self.input_format),
            self.encoding,
            lang,
            self.lang_field,
            self.split,
        )
