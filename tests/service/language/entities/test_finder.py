import pytest
from hypothesis import given
from hypothesis import strategies as st

from service.language.entities.finder import MAX_ENTITIES, Entity, entity_key, find_entities


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Hey Zanele! I met Priya Raman in New York.",
            {"Zanele": "person", "Priya Raman": "person", "New York": "thing"},
        ),
        ("Dr. Okafor leads Project Falcon.", {"Okafor": "person", "Falcon": "project"}),
        ("We paused the Kestrel project on Monday.", {"Kestrel": "project"}),
        ("Thandiwe said that it's fine.", {"Thandiwe": "person"}),
        ("Visited Lisbon in Émile's Toyota.", {"Lisbon": "thing", "Émile": "thing", "Toyota": "thing"}),
        ("She joined the Bank of England.", {"Bank of England": "thing"}),
        ("Ask Ludwig van Dijk or @kdev.", {"Ludwig van Dijk": "person", "kdev": "person"}),
        ("April Jones starts in April.", {"April Jones": "thing"}),
        (
            "GitHub runs `uv` and `pytest` for OPS-142.",
            {"GitHub": "thing", "pytest": "thing", "OPS-142": "thing"},
        ),
        ("Set max_retries in config.yaml.", {"max_retries": "thing", "config.yaml": "thing"}),
        ("We use C++, Node.js and RFC 9457.", {"C++": "thing", "Node.js": "thing", "RFC 9457": "thing"}),
        ("## Getting Started With Docker", {"Docker": "thing"}),
    ],
)
def test_names_and_types(text, expected):
    assert {entity.name: entity.type for entity in find_entities(text)} == expected


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Hello! Thanks, I'm fine. Good morning. Don't worry.",
        "Painting is relaxing. Yesterday was great. Dogs are loyal.",
        "See you on Friday, or in March at 3 PM.",
        "- **Time Management**: Keep a list.",
        "THIS IS VERY IMPORTANT",
        "See https://example.com/Some/Page",
    ],
)
def test_ordinary_words_are_not_entities(text):
    assert find_entities(text) == []


@pytest.mark.parametrize("name", ["José", "JOSE", "Jose\u0301’s", " josé's ", "Dr. José", "@jose"])
def test_keys_fold_case_accents_and_possessives(name):
    assert entity_key(name) == "jose"


def test_keys_keep_different_names_apart():
    assert len({entity_key(name) for name in ("C", "C++", "C#", "Project", "Falcon")}) == 5
    assert entity_key("Project Falcon") == entity_key("falcon")


def test_one_entry_per_key_with_the_best_known_type():
    assert find_entities("I like Falcon's logo. Project Falcon is late.") == [Entity("falcon", "Falcon", "project")]


def test_the_most_mentioned_survive_the_limit():
    found = find_entities(", ".join(f"OPS-{number}" for number in range(50)) + " in Paris, yes, Paris")
    assert len(found) == MAX_ENTITIES
    assert found[-1].name == "Paris"


@given(st.lists(st.sampled_from(["Ana", "of", "Dr.", "'s", "The", "&", "May", "\n", "**", "İ", " ", " ", "."])))
def test_whatever_is_found_can_be_looked_up_by_name(parts):
    for entity in find_entities("".join(parts)):
        assert entity.key == entity_key(entity.name) != ""
