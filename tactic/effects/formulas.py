"""Formulas: parsed once, against a list of allowed names and operators.

Python's parser only builds the tree. Nothing is ever passed to `eval`, and a formula can do no
more than ask its reader for the values of the names that the vocabulary lists.
"""

import ast
import math
import operator
import warnings
from collections.abc import Callable, Collection
from dataclasses import field
from difflib import get_close_matches
from typing import Any, NamedTuple

from tactic.core.errors import BadInput, suggest
from tactic.core.record import record
from tactic.core.words import as_key
from tactic.effects.vocabulary import OTHER, Term, Vocabulary

LONGEST_FORMULA = 200
MOST_PARTS = 60
LARGEST_NUMBER = 999

_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: lambda a, b: a // b if b else 0,
}
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_ALLOWED = "A formula has + - * //, comparisons, and, or, not, if and else, min and max."
_CURLY_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")


class Name(NamedTuple):
    """Something that a formula asks for, such as `other.strength` or `has('prone')`."""

    name: str
    argument: str | int | None = None


Reader = Callable[[Name], Any]


class Unknown(Exception):
    """A reader raises this for a name with no value now, such as `attack.close` in a leap."""


@record
class Formula:
    """`changing` are those of its `names` that a cache of the fighter cannot stand in for."""

    text: str
    value: Callable[[Reader], Any] = field(compare=False)
    names: frozenset[Name] = frozenset()
    changing: frozenset[Name] = frozenset()

    def number(self, read: Reader) -> float:
        """Work out the formula as a number, within `LARGEST_NUMBER` either side of 0.

        Raises Unknown if one of its names has no value now.
        """
        value: float = min(max(self.value(read), -LARGEST_NUMBER), LARGEST_NUMBER)
        return value

    def whole(self, read: Reader, unknown: int = 0) -> int:
        """Return the value rounded down, or `unknown` if one of its names has no value now."""
        try:
            return math.floor(self.number(read))
        except Unknown:
            return unknown

    def holds(self, read: Reader) -> bool:
        try:
            return bool(self.value(read))
        except Unknown:
            return False


def constant(value: float | str) -> Formula:
    return Formula(str(value), lambda read: value)


ALWAYS = constant(True)


def parse(
    written: float | str, vocabulary: Vocabulary, words: Collection[str] | None = None
) -> Formula:
    """Read a formula for a number, or else for one of `words`. Raises BadInput."""
    if not isinstance(written, str):
        return constant(written)
    if words and as_key(written) in words:
        return constant(as_key(written))
    if len(written) > LONGEST_FORMULA:
        raise BadInput(f"The formula is over the limit of {LONGEST_FORMULA} characters.")
    text = " ".join(written.translate(_CURLY_QUOTES).split())
    if words and text.isidentifier() and text not in vocabulary.terms:
        raise BadInput(f'It cannot be "{text}".{suggest(text, words)}')
    compiler = _Compiler(vocabulary)
    try:
        tree = _tree(text.casefold())
        value = compiler.word(tree, words) if words else compiler.number(tree)
    except BadInput as error:
        # A lone word that is not very like a name was more likely meant as a number.
        why, _, hint = str(error).partition(" Did you mean")
        is_misspelt = hint and get_close_matches(text.casefold(), vocabulary.terms, cutoff=0.75)
        if text.isidentifier() and not is_misspelt:
            raise BadInput(f'"{text}" should be a whole number or a formula. {why}') from None
        raise error.within(f'"{text}"') from None
    return Formula(text, value, frozenset(compiler.names), frozenset(compiler.changing))


def _tree(text: str) -> ast.expr:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        lone_equals = "=" in text and not any(sign in text for sign in ("==", "!=", "<=", ">="))
        hint = "To compare, write ==." if lone_equals else "Check its brackets and quotes."
        raise BadInput(f"This cannot be read as a formula. {hint}") from None
    if sum(isinstance(node, ast.expr) for node in ast.walk(tree)) > MOST_PARTS:
        raise BadInput(f"The formula is over the limit of {MOST_PARTS} parts. Split the effect.")
    return tree


class _Part(NamedTuple):
    """A compiled piece of a formula. `literal` is set for a word in quotes."""

    value: Callable[[Reader], Any]
    term: Term = Term()
    literal: str = ""


class _Compiler:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.names: set[Name] = set()
        self.changing: set[Name] = set()

    def number(self, node: ast.expr) -> Callable[[Reader], Any]:
        part = self._part(node)
        if part.term.is_word:
            raise BadInput(f"{ast.unparse(node)} is a word, and not a number. Compare it with ==.")
        return part.value

    def word(self, node: ast.expr, words: Collection[str]) -> Callable[[Reader], Any]:
        part = self._part(node)
        if not (part.term.words and set(part.term.words) <= set(words)):
            raise BadInput(f"It should give one of: {', '.join(words)}.")
        return part.value

    def _part(self, node: ast.expr) -> _Part:
        match node:
            case ast.Constant(value=str() | int() | float() as value):
                return _literal(value)
            case ast.Name(id="true" | "false" as flag):
                return _literal(flag == "true")
            case ast.Name() | ast.Attribute():
                return self._name(_dotted(node), None)
            case ast.Call(keywords=[]):
                return self._call(_dotted(node.func), node.args)
            case ast.Compare():
                return _Part(self._comparison(node))
        return _Part(self._operation(node))

    def _operation(self, node: ast.expr) -> Callable[[Reader], Any]:
        match node:
            case ast.BinOp(op=ast.Div()):
                raise BadInput("To divide, write //, which rounds down.")
            case ast.BinOp(op=op) if type(op) in _ARITHMETIC:
                work, a, b = _ARITHMETIC[type(op)], self.number(node.left), self.number(node.right)
                return lambda read: work(a(read), b(read))
            case ast.UnaryOp(op=ast.UAdd()):
                return self.number(node.operand)
            case ast.UnaryOp(op=ast.USub()):
                negated = self.number(node.operand)
                return lambda read: -negated(read)
            case ast.UnaryOp(op=ast.Not()):
                denied = self.number(node.operand)
                return lambda read: not denied(read)
            case ast.BoolOp(op=op, values=values):
                join = all if isinstance(op, ast.And) else any
                parts = [self.number(each) for each in values]
                return lambda read: join(part(read) for part in parts)
            case ast.IfExp():
                test, then, otherwise = map(self.number, (node.test, node.body, node.orelse))
                return lambda read: then(read) if test(read) else otherwise(read)
        raise BadInput(f"This is not allowed. {_ALLOWED}")

    def _comparison(self, node: ast.Compare) -> Callable[[Reader], Any]:
        if not all(type(op) in _COMPARISONS for op in node.ops):
            raise BadInput("Compare with ==, !=, <, <=, > or >=.")
        parts = [self._part(each) for each in (node.left, *node.comparators)]
        links = []
        for op, a, b in zip(node.ops, parts, parts[1:], strict=False):
            if a.term.is_word or b.term.is_word:
                _check_words(op, a, b)
            links.append((_COMPARISONS[type(op)], a.value, b.value))
        return lambda read: all(compare(a(read), b(read)) for compare, a, b in links)

    def _call(self, name: str, arguments: list[ast.expr]) -> _Part:
        if name in ("min", "max"):
            if len(arguments) < 2:
                raise BadInput(f"{name} takes two numbers or more.")
            pick, parts = min if name == "min" else max, [self.number(a) for a in arguments]
            return _Part(lambda read: pick(part(read) for part in parts))
        match arguments:
            case [ast.Constant(value=str() as key)] if name == "rule":
                return self._rule(key)
            case [ast.Constant(value=str() | int() as argument)]:
                return self._name(name, argument)
        self._term(name)
        raise BadInput(f"{name} takes one plain number, or one word in quotes.")

    def _rule(self, key: str) -> _Part:
        values = self.vocabulary.rules.values
        if key not in values:
            raise BadInput(f'There is no rule "{key}".{suggest(key, values)}')
        if not isinstance(values[key], str | int | float):
            raise BadInput(f'The rule "{key}" is a list, and not a number or a word.')
        value = values[key]
        return _literal(value) if isinstance(value, str) else _Part(lambda read: value)

    def _term(self, name: str) -> Term:
        terms, bare = self.vocabulary.terms, name.removeprefix(OTHER)
        if name == "rule":
            raise BadInput("rule takes a key in quotes, as in rule('fire.dice').")
        if bare not in terms or (bare != name and not terms[bare].personal):
            known = [*terms, *(OTHER + each for each in terms if terms[each].personal)]
            quoted = any(bare in term.words for term in terms.values())
            hint = f" Put a word in quotes: '{bare}'." if quoted else suggest(name, known)
            raise BadInput(f'There is no name "{name}".{hint}')
        return terms[bare]

    def _name(self, name: str, argument: str | int | None) -> _Part:
        term = self._term(name)
        if term.takes is None:
            if argument is not None:
                raise BadInput(f"{name} takes nothing in brackets.")
        elif isinstance(term.takes, type):
            if not (isinstance(argument, int) and argument <= LARGEST_NUMBER):
                raise BadInput(f"{name} takes a number of yards, as in {name}(2).")
        elif not isinstance(argument, str):
            raise BadInput(f"{name} takes a word in quotes, in brackets.")
        elif (argument := as_key(argument)) not in term.takes:
            raise BadInput(f'{name} cannot take "{argument}".{suggest(argument, term.takes)}')
        asked = Name(name, argument)
        self.names.add(asked)
        if term.changing or name.startswith(OTHER):
            self.changing.add(asked)
        return _Part(lambda read: read(asked), term)


def _literal(value: str | float) -> _Part:
    if isinstance(value, str):
        word = as_key(value)
        return _Part(lambda read: word, Term(is_word=True, words=(word,)), word or "''")
    if value > LARGEST_NUMBER or 0 < value < 0.001:
        raise BadInput(f"Numbers run from 0.001 to {LARGEST_NUMBER}.")
    return _Part(lambda read: value)


def _dotted(node: ast.expr) -> str:
    match node:
        case ast.Name(id=name):
            return name
        case ast.Attribute(value=owner, attr=name):
            return f"{_dotted(owner)}.{name}"
    raise BadInput(f"This is not allowed. {_ALLOWED}")


def _check_words(op: ast.cmpop, a: _Part, b: _Part) -> None:
    if not (a.term.is_word and b.term.is_word and isinstance(op, ast.Eq | ast.NotEq)):
        raise BadInput("A word can only be compared with another word, by == or !=.")
    for named, quoted in ((a, b), (b, a)):
        words = () if named.literal else named.term.words
        if quoted.literal and words and quoted.literal not in words:
            raise BadInput(f"It is never '{quoted.literal}'.{suggest(quoted.literal, words)}")
