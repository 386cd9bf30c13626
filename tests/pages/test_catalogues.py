import ast
import unicodedata
from string import Formatter

import pytest

from benchmarks.serving import ROOT
from evalcore import EvaluationError
from pages.kit.text import LANGUAGES, Text, catalogue


def fields(entry):
    """The placeholders of an entry, item by item if it is a list."""
    if isinstance(entry, list):
        return [fields(item) for item in entry]
    return {name for _, name, _, _ in Formatter().parse(entry) if name}


def raised_errors():
    """The code and English template of every EvaluationError in the source."""
    for path in [*(ROOT / "evalcore").rglob("*.py"), *(ROOT / "pages").rglob("*.py")]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("EvaluationError"):
                yield tuple(ast.literal_eval(argument) for argument in node.args)


@pytest.mark.parametrize("lang", LANGUAGES[1:])
def test_catalogues_have_the_same_keys_and_placeholders(lang):
    errors = {f"errors.{code}": template for code, template in raised_errors()}
    english = {key: fields(entry) for key, entry in (catalogue("en") | errors).items()}
    assert {key: fields(entry) for key, entry in catalogue(lang).items()} == english


def test_an_error_code_has_one_message():
    errors = set(raised_errors())
    assert len(dict(errors)) == len(errors)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_text_is_in_composed_unicode(lang):
    assert unicodedata.is_normalized("NFC", str(catalogue(lang)))


def test_numbers_and_plurals_follow_the_language():
    template = "{n} {n:fold/folds} {share:.1%} {x}"
    assert Text("en").format(template, n=1, share=0.368, x=-0.5) == "1 fold 36.8% −0.5"
    assert Text("vi").format(template, n=2000, share=0.368, x=1.5) == "2.000 folds 36,8% 1,5"
    assert Text("vi").number(2_500_000_000.4) == "2.500.000.000"


def test_users_text_in_an_error_stays_in_a_code_span():
    error = EvaluationError("single_class", "Class {value}.", value="`![x](http://a)\n\n# b")
    assert Text("en").error(error) == "Class `![x](http://a) # b`."
