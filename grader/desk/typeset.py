"""Markdown with mathematics as HTML. The text is a student's, so the result is sanitised."""

import inspect
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import nh3
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from markupsafe import Markup, escape
from mdit_py_plugins.dollarmath import dollarmath_plugin

_MAX_TYPESET = 20_000  # characters; a longer answer is shown as it was typed
_MACRO = re.compile(r"\\(def|let|(re)?new(command|environment)|DeclareMathOperator)(?![a-zA-Z])")
_DELIMITED = re.compile(
    r"```.{0,2000}?```|`[^`\n]{1,2000}`|\\\\"  # code and line breaks, to be left alone
    r"|\$\$(?P<dollars>.{1,2000}?)\$\$|\$(?P<dollar>[^$]{1,2000})\$"
    r"|\\\[(?P<brackets>.{1,2000}?)\\\]|\\\((?P<parentheses>.{1,2000}?)\\\)"
    r"|(?P<environment>\\begin\{(?P<name>[A-Za-z*]{1,20})\}.{1,2000}?\\end\{(?P=name)\})",
    re.DOTALL,
)
_TAGS = {
    *("p", "br", "hr", "em", "strong", "code", "pre", "blockquote", "ul", "ol", "li"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "table", "thead", "tbody", "tr", "th", "td"),
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mfrac", "msqrt", "mroot", "mstyle"),
    *("msub", "msup", "msubsup", "munder", "mover", "munderover", "mtable", "mtr", "mtd"),
}
_ATTRIBUTES = {
    "*": {"display", "displaystyle", "mathvariant", "stretchy", "accent", "linethickness", "form"},
    "mspace": {"width"},
    "ol": {"start"},
}


@lru_cache(maxsize=256)
def typeset(text: str) -> Markup:
    if len(text) > _MAX_TYPESET:
        return Markup('<p class="text">{}</p>').format(text)
    html = _MARKDOWN.render(_DELIMITED.sub(_in_dollars, inspect.cleandoc(text)))
    return Markup(nh3.clean(html, tags=_TAGS, attributes=_ATTRIBUTES))


def _in_dollars(match: re.Match[str]) -> str:
    """Any delimited formula on one line, where a leading "-" cannot start a Markdown list."""
    if match.lastgroup in (None, "dollar"):
        return match[0]
    fence = "$" if match.lastgroup == "parentheses" else "$$"
    return fence + " ".join(match[match.lastgroup or 0].split()) + fence


def _mathematics(_renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    """MathML, or the LaTeX itself where it cannot be converted."""
    token = tokens[index]
    as_typed = f"<code>{escape(token.content)}</code>"
    if _MACRO.search(token.content):  # macros can expand without bound
        return as_typed
    # The converter has no `aligned`, and copies a "<" in \text into its output as markup.
    latex = token.content.replace("{aligned}", "{align*}")
    latex = re.sub(r"<(?=[A-Za-z/!?])", "< ", latex)
    latex = re.sub(r"(?<!\\)%", r"\\%", latex)  # a comment would hide the rest of the formula
    try:
        return convert(latex, display="inline" if token.type == "math_inline" else "block")
    except Exception:  # its errors share no base class
        return as_typed


def _keep_products(state: StateCore) -> None:
    """The stars of `2*x*y` and `x**2 + y**2` are arithmetic, not emphasis."""
    for block in state.tokens:
        inside_word: list[bool] = []
        previous = ""
        for token in block.children or ():
            if token.type in ("em_open", "strong_open"):
                inside_word.append(previous[-1:].isalnum() or previous[-1:] in (*")]^_",))
            if token.tag in ("em", "strong"):
                if inside_word[-1] if token.nesting > 0 else inside_word.pop():
                    token.type, token.content = "text", token.markup
            elif token.content or token.type != "text":
                previous = token.content


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    # Links and images stay as typed: nothing is fetched and nothing is hidden from the marker.
    parser.disable(["link", "image", "autolink", "reference", "code", "lheading"])
    parser.use(dollarmath_plugin, allow_labels=False, double_inline=True)
    parser.disable("math_block")  # it takes any words after the closing $$ for mathematics
    parser.core.ruler.push("keep_products", _keep_products)
    for kind in ("math_inline", "math_inline_double"):
        parser.add_render_rule(kind, _mathematics)
    return parser


_MARKDOWN = _parser()
