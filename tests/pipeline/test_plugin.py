"""Being installed must not disturb a program that does not use the package."""

import inspect
from dataclasses import fields

import pytest

import spacy_keygames_plugin
from spacy_keygames import registry
from spacy_keygames.candidates.chunks import PkeCandidates
from spacy_keygames.engine.controls import Controls
from spacy_keygames.pipeline.outputs import Outputs

OWN_EXTENSION = "Doc.set_extension('keyphrases', default='mine')"


def run(python, *lines):
    opening = "import sys, spacy\nfrom spacy.tokens import Doc\nfrom spacy.language import Language"
    return python("-c", "\n".join([opening, *lines])).stdout.strip()


@pytest.mark.parametrize(
    "lines",
    [
        [OWN_EXTENSION, "nlp = spacy.blank('en')"],
        ["nlp = spacy.blank('en')", OWN_EXTENSION],
        [OWN_EXTENSION, "import spacy_keygames", "nlp = spacy.blank('en')"],
    ],
)
def test_a_programs_own_extension_is_left_alone(python, lines):
    assert run(python, *lines, "print(nlp('Heat pumps')._.keyphrases)") == "mine"


def test_a_programs_own_component_is_left_alone(python):
    printed = run(
        python,
        "@Language.component('keyphrases')\ndef mine(doc): print('mine'); return doc",
        "nlp = spacy.blank('en'); nlp.add_pipe('keyphrases'); nlp.add_pipe('sgrank')",
        "print(nlp('Heat pumps')._.keyphrases[0].text)",
    )
    assert printed.splitlines() == ["mine", "Heat pumps"]


def test_only_using_the_package_imports_it(python):
    check = "print('spacy_keygames' in sys.modules, Doc.has_extension('keyphrases'))"
    assert run(python, "spacy.blank('en')", check) == "False False"
    assert run(python, "import spacy_keygames", check) == "True True"


@pytest.mark.parametrize(
    ("factory", "part"),
    [
        ("keyphrases", None),
        ("pke_candidates", PkeCandidates),
        *(
            (name, registry.maker(registry.rankers, "", name))
            for name in ("keygames", "keygames_plus", "sgrank")
        ),
    ],
)
def test_the_factories_declare_each_setting_with_its_parts_default(factory, part):
    make = getattr(spacy_keygames_plugin, f"make_{factory}")
    declared = {name: each.default for name, each in inspect.signature(make).parameters.items()}
    for settings in filter(None, (Controls, part)):
        assert {each.name: each.default for each in fields(settings)}.items() <= declared.items()
    assert {each.name for each in fields(Outputs)} - set(declared) <= {"candidates_key"}
    documented = (
        make.__doc__ + spacy_keygames_plugin.__doc__ + spacy_keygames_plugin.make_keygames.__doc__
    )
    assert [name for name in declared if name not in documented] in ([], ["name"])
