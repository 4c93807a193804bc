"""Draws small faults in C and C++ source text. No fault moves a line."""

import random
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

NOT_CODE = re.compile(r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|^[ \t]*#[^\n]*""", re.DOTALL | re.MULTILINE)
OPPOSITES = {"==": "!=", "!=": "==", "<": "<=", "<=": "<", ">": ">=", ">=": ">", "&&": "||", "||": "&&", "!": "",
             "TRUE": "FALSE", "FALSE": "TRUE", "true": "false", "false": "true", "1": "0"}
OPERATORS = {
    "relational": re.compile(r"[=!]=|(?<![<>])[<>]=|(?<![-<>])[<>](?![<>=])"),
    "logical": re.compile(r"&&|\|\||!(?!=)"),
    "constant": re.compile(r"\b(?:TRUE|FALSE|true|false)\b|(?<![\w.])\d+(?![\w.])"),
}
# A call, an assignment or a jump, and no declaration.
STATEMENT = re.compile(r"[ \t]*((?!(?:if|for|while|switch|return|else|case|default)\b)"
                       r"(?:[\w*:.>\[\]-]+\s*(?:\(|[-+*/|&]?=|\+\+|--)|\+\+|--|break\b|continue\b)[^;{}]*|return\s*);")


@dataclass(frozen=True)
class Statement:
    file: str
    line: int
    executed: bool
    at_start: bool


@dataclass(frozen=True)
class Mutant:
    statement: Statement
    kind: str
    start: int
    end: int
    replacement: str

    def describe(self) -> str:
        source = text_of(self.statement.file)
        line = source[source.rfind("\n", 0, self.start) + 1 : self.start] + f"[[{source[self.start : self.end]} => "
        line += f"{self.replacement.strip()}]]" + source[self.end : source.find("\n", self.end)]
        return f"{Path(self.statement.file).name}:{self.statement.line}: {' '.join(line.split())}"

    @contextmanager
    def applied(self) -> Iterator[None]:
        source = text_of(self.statement.file)
        file = Path(self.statement.file)
        file.write_text(source[: self.start] + self.replacement + source[self.end :], "latin-1")
        try:
            yield
        finally:
            file.write_text(source, "latin-1")


@cache
def text_of(file: str) -> str:
    return Path(file).read_text("latin-1")


@cache
def code_of(file: str) -> str:
    """The text, with comments, literals and directives blanked."""
    return NOT_CODE.sub(lambda found: re.sub(r"[^\n]", " ", found[0]), text_of(file))


def mutants_of(statement: Statement) -> dict[str, list[Mutant]]:
    """By kind."""
    code = code_of(statement.file)
    start = sum(len(line) + 1 for line in code.split("\n")[: statement.line - 1])
    kinds = {
        kind: [Mutant(statement, kind, *found.span(), OPPOSITES[found[0]] if found[0] in OPPOSITES
                      else str(int(found[0]) + 1))
               for found in operator.finditer(code, start, code.find("\n", start))]
        for kind, operator in OPERATORS.items()
    }
    before = code[:start].rstrip()
    is_at_start = before.endswith((";", "{", "}", ")", ":", "else")) and before.count("(") == before.count(")")
    if is_at_start and (found := STATEMENT.match(code, start)):
        kinds["deleted"] = [Mutant(statement, "deleted", *found.span(1), "\n" * found[1].count("\n"))]
    return {kind: mutants for kind, mutants in kinds.items() if mutants}


def draw(statements: Sequence[Statement], seed: int) -> Iterator[Mutant]:
    """A line at random, then one of the kinds that it allows. Some will not compile."""
    chance = random.Random(seed)
    for statement in chance.sample(statements, len(statements)):
        if kinds := mutants_of(statement):
            yield chance.choice(kinds[chance.choice(sorted(kinds))])
