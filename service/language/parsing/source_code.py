"""Source code and configuration, kept as written and cut at top-level definitions."""

import re
from collections.abc import Iterator

from service.language.parsing.model import Parsed
from service.language.parsing.outline import cut

_SUFFIXES = {
    "text/x-python": "py pyi pyw",
    "text/javascript": "js mjs cjs jsx vue svelte",
    "text/x-typescript": "ts tsx mts",
    "text/x-go": "go",
    "text/x-rust": "rs",
    "text/x-java": "java",
    "text/x-kotlin": "kt kts",
    "text/x-scala": "scala",
    "text/x-swift": "swift",
    "text/x-csharp": "cs",
    "text/x-c": "c h",
    "text/x-c++": "cc cpp cxx hh hpp",
    "text/x-ruby": "rb",
    "text/x-php": "php",
    "text/x-perl": "pl pm",
    "text/x-lua": "lua",
    "text/x-r": "r",
    "text/x-shellscript": "sh bash zsh ps1 bat",
    "text/css": "css scss less",
    "application/sql": "sql",
    "application/yaml": "yaml yml",
    "application/toml": "toml",
    "application/xml": "xml xsd svg",
    "text/x-config": "ini cfg conf env properties tf proto mk cmake dockerfile makefile gitignore",
}
CODE_TYPES = {suffix: media_type for media_type, names in _SUFFIXES.items() for suffix in names.split()}

_PYTHON_SIGN = re.compile(
    r"\A(?:#.*\n|\s|\"\"\"[^\"]*+\"\"\")*+"
    r"(?:import [\w.]+(?: as \w+)?$|from [\w.]+ import |def \w+\(|class \w+[:(])",
    re.MULTILINE,
)
_KEYWORD_DEFINITION = re.compile(
    r"(?:(?:export|default|pub(?:\(\w+\))?|public|private|internal|static|final|abstract|sealed|data|async"
    r"|unsafe|local) ){0,4}"
    r"(?:def|class|function\*?|func(?: \([^)]{1,80}\))?|fn|fun|struct|enum|trait|interface|module|type|sub"
    r"|impl(?:<[^>]{1,80}>)?) ([\w$]+(?:\.\w+)?)"
    r"|(?:export )?const ([\w$]+) = (?:async )?(?:function|\([^)]*\) =>)"
)
_C_FUNCTION = re.compile(r"(?:[\w:<>]++[ *&]++){0,6}([\w:~]++)\([^;]*+$")
_C_LIKE = {"text/x-c", "text/x-c++", "text/x-shellscript"}
_NO_DEFINITIONS = ("application/", "text/css", "text/x-config")
_LINE = re.compile(r".*\n|.+")
_TRIPLE_QUOTE = re.compile("\"\"\"|'''")


def code_type(text: str) -> str | None:
    """The language of a file whose name does not say, where its opening does."""
    if text.startswith("#!"):
        interpreter = text[:200].partition("\n")[0]
        known = {"python": "py", "node": "js", "ruby": "rb", "perl": "pl"}
        return CODE_TYPES[next((suffix for name, suffix in known.items() if name in interpreter), "sh")]
    return CODE_TYPES["py"] if _PYTHON_SIGN.match(text[:8192]) else None


def read_code(text: str, media_type: str) -> Parsed:
    definitions = () if media_type.startswith(_NO_DEFINITIONS) else _definitions(text, media_type)
    return Parsed(media_type, None, cut(text, definitions))


def _definitions(text: str, media_type: str) -> Iterator[tuple[int, int, str]]:
    pattern = _C_FUNCTION if media_type in _C_LIKE else _KEYWORD_DEFINITION
    # Comments and decorators just above a definition belong to it.
    preamble: int | None = None
    quote = ""
    for match in _LINE.finditer(text):
        line = match[0]
        if not quote and line.startswith(("@", "#", "//", "/*", " *", "--")):
            preamble = match.start() if preamble is None else preamble
            continue
        if not quote and (found := pattern.match(line[:300])):
            yield match.start() if preamble is None else preamble, 1, found[1] or found[2]
        preamble = None
        if media_type == CODE_TYPES["py"]:
            for mark in _TRIPLE_QUOTE.findall(line):
                quote = "" if mark == quote else quote or mark
