"""Rewrite Python, Unicode and LaTeX into one plain notation, remembering each character's place."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

Replacement = str | Callable[[re.Match[str]], str]


class Plain(NamedTuple):
    text: str
    origins: list[int]  # where each character, and then the end, stood in the typed text

    def replace(self, pattern: re.Pattern[str], replacement: Replacement) -> "Plain":
        if not pattern.search(self.text):
            return self
        text, origins, done = "", [], 0
        for match in pattern.finditer(self.text):
            new = replacement if isinstance(replacement, str) else replacement(match)
            text += self.text[done : match.start()] + new
            origins += self.origins[done : match.start()] + [self.origins[match.start()]] * len(new)
            done = match.end()
        return Plain(text + self.text[done:], origins + self.origins[done:])


# Outside a raw string, Python turns the start of \frac, \alpha or \rho into a control character.
_SWALLOWED = re.compile(
    r"[\a\b\f\v]|\t(?=heta|ilde|imes|op|ext|frac|au|anh|o\b)|\r(?=ho|ight|[vV]ert|brace|brack|m\b)"
    r"|\n(?=abla|u(?![A-Za-z]))"
)
_ESCAPES = dict(zip("\a\b\f\v\t\r\n", "abfvtrn", strict=True))

_ACCENTS = {"\u0304": "bar", "\u0305": "bar", "\u0303": "tilde", "\u0302": "hat"}
_CHARACTERS = {
    **dict.fromkeys("−–—‐‑", "-"),
    **dict.fromkeys("×·⋅∙•∗", "*"),
    **dict.fromkeys("÷⁄∕", "/"),
    **dict.fromkeys("′’ʹ", "'"),
    **dict.fromkeys("←⟵→≔≡", "="),
    **dict.fromkeys("∘⊙◦○", "⊙"),
    **dict.fromkeys("Σ∑", r"\sum "),
    **dict.fromkeys("Π∏", r"\prod "),
    **dict.fromkeys("\u200b\u2060\u2061\u2062\ufeff", " "),
    "√": r"\sqrt ",
    "∂": r"\partial ",
    "⊤": "T",
    "∣": "|",
    "ˆ": "^",
    "ɛ": r"\epsilon ",
    "∈": r"\epsilon ",
    "¯": "\u0304",
}
_COMMANDS = {
    **dict.fromkeys(["cdot", "cdotp", "times", "ast", "bullet"], "*"),
    **dict.fromkeys(["odot", "circ"], "⊙"),
    **dict.fromkeys(["leftarrow", "longleftarrow", "gets", "to", "coloneqq", "equiv"], "="),
    **dict.fromkeys(["top", "intercal"], "T "),
    **dict.fromkeys(["vert", "lvert", "rvert", "mid"], "|"),
    **dict.fromkeys(["frac", "dfrac", "tfrac", "cfrac"], r"\frac "),
    **dict.fromkeys(["quad", "qquad", "displaystyle", "textstyle", "limits", "boxed"], " "),
    **dict.fromkeys(["left", "right", "bf", "rm", "cal"], " "),
    **{size + side: " " for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r")},
    "div": "/",
    "prime": "'",
    "lbrace": "{",
    "rbrace": "}",
    "lbrack": "[",
    "rbrack": "]",
    "Sigma": " sum ",
    "Pi": " prod ",
    "partial": " d ",
    "overline": r"\bar ",
    "widetilde": r"\tilde ",
    "widehat": r"\hat ",
    **{accent: rf"\{accent} " for accent in _ACCENTS.values()},
    **{f"var{letter}": f" {letter} " for letter in ("epsilon", "theta", "rho", "phi", "sigma")},
}
_FONT = r"\\(?:math[a-z]+|text[a-z]*|operatorname\*?|boldsymbol|bm|vec)(?![A-Za-z])\s*"


def restore_backslashes(text: str) -> str:
    return _SWALLOWED.sub(lambda match: "\\" + _ESCAPES[match[0]], text)


def to_plain(text: str) -> Plain:
    plain = Plain(text, list(range(len(text) + 1)))
    for pattern, replacement in _RULES:
        plain = plain.replace(pattern, replacement)
    return plain


def _character(typed: str) -> str:
    """Fold styled and full-width characters, part accents from letters, and spell out Greek."""
    if typed in _CHARACTERS:
        return _CHARACTERS[typed]
    folded = unicodedata.normalize("NFKD", typed)
    if unicodedata.decomposition(typed).startswith("<fraction>"):
        return f"({folded.replace('⁄', '/')})"
    if folded != typed:
        return "".join(map(_character, folded))
    if greek := re.fullmatch(r"GREEK (SMALL|CAPITAL) LETTER (\w+)", unicodedata.name(typed, "")):
        name = greek[2].lower().replace("lamda", "lambda")
        return rf"\{name if greek[1] == 'SMALL' else name.title()} "
    return typed


def _characters(match: re.Match[str]) -> str:
    return "".join(map(_character, match[0]))


def _command(match: re.Match[str]) -> str:
    return _COMMANDS.get(match[1], f" {match[1]} ")


_RULES: list[tuple[re.Pattern[str], Replacement]] = []


def _rule(pattern: str, replacement: Replacement) -> None:
    _RULES.append((re.compile(pattern), replacement))


# Unicode
_rule(r"[ᵀᵗ]|(?<![\^{( ])⊤", "^T ")
_rule(r"[⁰¹²³⁴-⁾ⁿˢˣᴳ]+", lambda match: f"^{{{_characters(match)}}}")
_rule(r"[₀-ₜᵢⱼ]+", lambda match: f"_{{{_characters(match)}}}")
_rule(r"[^\x00-\x7f]", _characters)
_rule(
    r"(\\[A-Za-z]+ |[A-Za-z])([\u0302-\u0305])",
    lambda match: rf"\{_ACCENTS[match[2]]}{{{match[1]}}}",
)
# LaTeX
_rule(r"\\\\(?=[A-Za-z])", "\\")
_rule(r"\\(?:begin|end)\{(?:equation|align|aligned)\*?\}|\\[][(),;:!\s\\]|[$`&~]", " ")
_rule(r"\\(?=[{}_])", "")
_rule(_FONT + r"(?:\{\s*(\\?\w+|\\[A-Za-z]+\{\w\})\s*\})?", lambda match: f" {match[1] or ''} ")
_rule(r"\\sqrt\s*(?=\[)", r"\root ")
_rule(r"\\([A-Za-z]+)", _command)
_rule(r"\\frac\s*(\d)\s*(\d?)", lambda m: rf"\frac{{{m[1]}}}" + (m[2] and f"{{{m[2]}}}"))
_rule(
    r"\\(bar|tilde|hat)\s*(?:\{\s*(\w+)\s*\}|([A-Za-z]+))",
    lambda match: f" {match[2] or match[3]}_{match[1]} ",
)
_rule(r"\{\s*(\w+)\s*\}(?=\s*_)", lambda match: f" {match[1]}")
_rule(r"\s*_\s*\{\s*(\w+)\s*\}", lambda match: f"_{match[1]} ")
_rule(r"\s+_\s*|_\s+", "_")
_rule(r"\^\s*(?:\{\s*'\s*\}|')", "'")
_rule(r"(\^\s*(?:\d|\{[^{}]*\}))(_\w)\b", lambda match: f"{match[2]}{match[1]} ")
# Python, and habits of plain text
_rule(r"\b(?:np|numpy|torch|math|jnp|sympy|sp|scipy)\.(?:linalg\.)?", " ")
_rule(r"\*\*", "^")
_rule(r"\.(?=[*/^])", "")
_rule(r"exp\s*\^", " e^")
_rule(r"<-|->|:=", "=")
_rule(r"(?<![\s.,;])[\s.,;]+$", "")
