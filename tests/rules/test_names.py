import pytest

from rules.names import Named, find, suggest
from rules.refusal import Refusal

NAMES = [
    "Dan",
    "Daniel",
    "O'Neil",
    "Zoë",
    "Søren",
    "Demon 1",
    "Demon 10",
    "Jeff (Sniffles) Smith",
    "🐸",
]
OPTIONS = [Named(name, name) for name in NAMES]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("dan", "Dan"),
        ("dani", "Daniel"),
        ("O’NEIL", "O'Neil"),
        ("oneil", "O'Neil"),
        ("ZOE", "Zoë"),
        ("soren", "Søren"),
        ("demon1", "Demon 1"),
        (" demon\u00a0 1 ", "Demon 1"),
        ("sniffles", "Jeff (Sniffles) Smith"),
        ("jeff smith", "Jeff (Sniffles) Smith"),
        ("🐸", "🐸"),
    ],
)
def test_a_name_is_found_however_it_is_typed(typed, meant):
    assert find(typed, OPTIONS, "character") == meant


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("dem", "could be Demon 1 or Demon 10"),
        ("Snifles", r"no character called “Snifles”. Did you mean Jeff \(Sniffles\) Smith"),
        ("xyzzy", "Choose from"),
        ("...", "no character"),
    ],
)
def test_a_refusal_names_the_candidates_or_the_nearest(typed, answer):
    with pytest.raises(Refusal, match=answer):
        find(typed, OPTIONS, "character")


def test_suggestions_put_the_exact_match_first():
    assert [option.name for option in suggest("dan", OPTIONS[::-1])] == ["Dan", "Daniel"]
