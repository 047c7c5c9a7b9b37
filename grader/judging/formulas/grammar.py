"""The grammar of formulas, over the tokens that `tokens.py` makes."""

from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer, UnexpectedToken, v_args

from grader.judging.formulas.errors import Unreadable
from grader.judging.formulas.functions import call
from grader.judging.formulas.tree import Node, apply, number

# Juxtaposition binds like * and /, from left to right: a/b c is (a/b)*c.
_GRAMMAR = """
?sum: product | sum SIGN product -> infix
?product: signed | product TIMES signed -> infix | product factor -> juxtapose
?signed: factor | SIGN signed -> sign
?factor: postfix | postfix _POWER signed -> power | _EULER _POWER signed -> exp
    | PREFIX signed -> prefix
?postfix: atom | postfix _TRANSPOSE -> transpose
    | postfix METHOD _OPEN arguments? _CLOSE -> method
?atom: LEAF -> leaf | _OPEN sum _CLOSE | _BAR sum _END_BAR -> abs
    | FUNCTION _OPEN arguments _CLOSE -> function
    | FUNCTION _OPEN _OPEN sum _COMMA arguments _CLOSE _CLOSE -> function_of_list
    | _FRACTION atom atom -> fraction | _ROOT atom atom -> root
arguments: argument (_COMMA argument)*
?argument: sum | KEYWORD sum -> keyword
%declare SIGN TIMES PREFIX METHOD LEAF FUNCTION KEYWORD
%declare _POWER _EULER _TRANSPOSE _OPEN _CLOSE _BAR _END_BAR _FRACTION _ROOT _COMMA
"""


class Lexeme(NamedTuple):
    terminal: str
    text: str
    position: int
    meaning: Any = None  # a leaf's node, or a function


def parse(lexemes: Iterable[Lexeme], end: int) -> Node:
    parser = _parser().parse_interactive()
    try:
        for lexeme in lexemes:
            parser.feed_token(_token(lexeme))
    except UnexpectedToken:
        message = f"'{lexeme.text}' was not expected here."
        raise Unreadable(message, position=lexeme.position) from None
    try:
        tree: Node = parser.feed_token(Token("$END", ""))
    except UnexpectedToken:
        raise Unreadable("The formula stops before it is complete.", position=end) from None
    return tree


def _token(lexeme: Lexeme) -> Token:
    token = Token(lexeme.terminal, lexeme.text, lexeme.position)
    token.value = lexeme
    return token


def _call(token: Token, arguments: list[Node]) -> Node:
    return call(token.value.text, token.value.meaning, arguments, token.value.position)


@v_args(inline=True)
class _Builder(Transformer[Token, Node]):
    def leaf(self, token: Token) -> Node:
        node: Node = token.value.meaning
        return node

    def infix(self, left: Node, operator: Token, right: Node) -> Node:
        return apply(str(operator), left, right)

    def juxtapose(self, left: Node, right: Node) -> Node:
        return apply("*", left, right)

    def sign(self, sign: Token, operand: Node) -> Node:
        return apply("negative", operand) if sign == "-" else operand

    def power(self, base: Node, exponent: Node) -> Node:
        return apply("^", base, exponent)

    def exp(self, exponent: Node) -> Node:
        return apply("exp", exponent)

    def transpose(self, operand: Node) -> Node:
        return apply("transpose", operand)

    def abs(self, operand: Node) -> Node:
        return apply("abs", operand)

    def fraction(self, numerator: Node, denominator: Node) -> Node:
        return apply("/", numerator, denominator)

    def root(self, degree: Node, operand: Node) -> Node:
        return apply("^", operand, apply("/", number(1), degree))

    def arguments(self, *arguments: Node) -> list[Node]:
        return list(arguments)

    def keyword(self, name: Token, argument: Node) -> Node:
        return Node("keyword", (argument,), str(name))

    def prefix(self, name: Token, operand: Node) -> Node:
        return _call(name, [operand])

    def function(self, name: Token, arguments: list[Node]) -> Node:
        return _call(name, arguments)

    def function_of_list(self, name: Token, first: Node, others: list[Node]) -> Node:
        return _call(name, [first, *others])

    def method(self, operand: Node, name: Token, arguments: list[Node] | None = None) -> Node:
        return _call(name, [operand, *(arguments or [])])


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, start="sum", parser="lalr", transformer=_Builder())
