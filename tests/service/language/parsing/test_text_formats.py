import pytest
from hypothesis import given
from hypothesis import strategies as st

from service.language.parsing.formats import parse_file

GUIDE = """\
---
title: "The handbook"
---
# Guide

````md
```
# inside a fence
```
````

<!--
# commented out
-->

## Install ##

Using C#
--------

# Other
"""


def headings(name, text):
    return [section.heading for section in parse_file(name, text).sections]


@pytest.mark.parametrize("name", ["a.md", "A.MD", "a.txt", "README", "a.pdf", "a.html"])
def test_markdown_headings_form_trails(name):
    parsed = parse_file(name, GUIDE.encode())
    assert (parsed.media_type, parsed.title, parsed.text) == ("text/markdown", "The handbook", GUIDE)
    assert headings(name, GUIDE) == [None, "Guide", "Guide > Install", "Guide > Using C#", "Other"]


@pytest.mark.parametrize("name", ["a.rst", "a.rst.txt"])
def test_underlined_headings_take_levels_in_order_of_appearance(name):
    text = "=====\nGuide\n=====\n\nOne\n===\nDeep\n~~~~\n\ntext\n\n-----\n\nTwo\n===\n"
    assert headings(name, text) == ["Guide", "Guide > One", "Guide > One > Deep", "Guide > Two"]
    assert parse_file(name, text).sections[0].text == "=====\nGuide\n=====\n\n"


@given(
    st.sampled_from(["a.md", "a.rst", "a.py", "a.c"]),
    st.lists(st.sampled_from(["", " ", "# a", "b", "===", "---", "```", "def f():", "@x", "int f()"])),
)
def test_sections_hold_every_character(name, lines):
    text = "\n".join([*lines, "end"])
    assert parse_file(name, text).text == text


def test_code_is_cut_at_top_level_definitions():
    text = 'import os\n\n# Why.\n@cached\ndef load():\n    """\ndef quoted():\n"""\n\nclass A:\n def b():\n'
    assert headings("a.py", text) == headings("script", text) == [None, "load", "A"]
    assert parse_file("a.py", text).sections[1].text.startswith("# Why.\n@cached\n")
    assert headings("a.go", "package a\n\nfunc (s *S) Run() {\n}\n") == [None, "Run"]
    assert headings("a.c", "int a(void);\nstatic int *b(void) {\n}\n") == [None, "b"]


@pytest.mark.parametrize("name", ["a.html", "a.txt", "page"])
def test_html_keeps_content_and_drops_chrome(name):
    parsed = parse_file(
        name,
        """<!doctype html><title>The  page</title><style>p {}</style>
        <nav>Home</nav><div role="navigation">Next</div>
        <h1>Guide<a class="headerlink">¶</a></h1><p>Fish &amp; <b>chips</b>,
        twice<br>daily<script>run()</script><p hidden>No</p>
        <h2>Install</h2><ul><li><p>one</p><li>two</ul><pre>a\n  b</pre>
        <table><tr><th>Key<th>Value<tr><td><p>x</p><td>1</table><p>End</p><footer>Legal</footer>""",
    )
    assert parsed.title == "The page"
    assert [(section.heading, section.text) for section in parsed.sections] == [
        ("Guide", "Guide\n\nFish & chips, twice\ndaily\n\n"),
        ("Guide > Install", "Install\n\n- one\n- two\n\na\n  b\n\nKey | Value\nx | 1\n\nEnd\n"),
    ]


def test_html_prefers_its_main_element():
    assert parse_file("a.html", "<div>Sign in</div><main><p>Body</p></main>").text == "Body\n"


def test_malformed_html_loses_no_text():
    text = "<html><body>" + "<font>a " * 5000 + "</body></html><p>end"
    assert parse_file("a.html", text).text.split() == ["a"] * 5000 + ["end"]


ROWS = "name: Ana\ncity: Paris, FR\n\nname: Bo\ncity: Oslo\n"


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", 'name,city\nAna,"Paris, FR"\nBo,Oslo\n'),
        ("a.txt", 'name,city\nAna,"Paris, FR"\nBo,Oslo\n'),
        ("a.CSV", "name;city\nAna;Paris, FR\nBo;Oslo"),
        ("a.csv", "name\tcity\nAna\tParis, FR\nBo\tOslo\n"),
        ("a.csv", "```csv\nname;city\nAna;Paris, FR\nBo;Oslo\n```\n"),
        ("a.csv", "sep=|\nname|city\nAna|Paris, FR\nBo|Oslo\n"),
        ("a.csv", '\nname, city,\n,,\nAna, "Paris, FR",\n\nBo, Oslo,\n'),
    ],
)
def test_rows_carry_their_column_names(name, text):
    assert parse_file(name, text).text == ROWS


@pytest.mark.parametrize("title", ["Staff list", "Staff list;"])
def test_title_rows_are_not_the_header(title):
    parsed = parse_file("a.csv", f"{title}\n\nname;city\nAna;Paris, FR\nBo;Oslo\n")
    assert (parsed.title, parsed.text) == ("Staff list", "Staff list\n\n" + ROWS)


@pytest.mark.parametrize("above", ["Exported,today", "Who,,What", "# Staff"])
def test_rows_above_the_header_of_a_narrow_table(above):
    assert parse_file("a.csv", f"{above}\na,b,c\nx,y,1\n").text.endswith("\n\na: x\nb: y\nc: 1\n")


def test_odd_tables_lose_no_cells():
    assert parse_file("a.csv", "Ana,1\nBo,2\n").text == "Ana | 1\n\nBo | 2\n"
    assert parse_file("a.csv", "a,b\n1,2,3\n4\n5,6\n").text == "a: 1\nb: 2\n3\n\na: 4\n\na: 5\nb: 6\n"
    assert "never closed" in parse_file("a.csv", 'a,b\n1,"2\n3,4\n').warnings[0]


def test_prose_with_commas_is_not_a_table():
    text = "Well, yes\nNo, thanks\nFine, then\n"
    assert parse_file("a.txt", text).text == text


@pytest.mark.parametrize("name", ["a.json", "a.txt"])
def test_json_gives_paths_with_values(name):
    parsed = parse_file(name, '{"v": 1.10, "v": null, "db": {"ports": [1, 2]}, "users": [{"a": "\\u0000"}]}')
    assert parsed.media_type == "application/json"
    assert parsed.text == "v: 1.10\nv: null\n\ndb.ports: 1, 2\n\nusers[0].a: \ufffd\n"


def test_json_keys_with_empty_values_are_kept():
    assert parse_file("a.json", '{"a": [], "b": {}}').text.split() == ["a:", "b:"]


def test_json_lines():
    parsed = parse_file("a.json", '{"a": 1, "b": true}\n\n{"a": 2}\n')
    assert (parsed.media_type, parsed.text) == ("application/jsonl", "[0].a: 1\n[0].b: true\n\n[1].a: 2\n")


@pytest.mark.parametrize("text", ['{"a": 1, // why\n}', "[" * 5000], ids=["comment", "deep"])
def test_invalid_json_is_kept_as_text_with_a_warning(text):
    parsed = parse_file("a.json", text)
    assert parsed.text == text
    assert "not valid JSON" in parsed.warnings[0]
