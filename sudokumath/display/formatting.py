"""Formatting of values as the book writes them, and escaping of text for HTML and Markdown."""

import re
from collections.abc import Iterable
from html import escape
from typing import Any

import numpy as np

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def format_value(value: Any) -> str:
    """Format a value as the book writes it, identically on every machine."""
    match value:
        case bool() | np.bool_():
            return "yes" if value else "no"
        case int() | np.integer():
            return f"{value:,}".replace("-", "−")
        case dict():
            items = (f"{format_value(key)}: {format_value(item)}" for key, item in value.items())
            return "{" + _join_items(items) + "}"
        case set() | frozenset():
            return "{" + _join_items(map(format_value, sorted(value))) + "}"
        case list() | tuple():
            return "(" + _join_items(map(format_value, value)) + ")"
    if hasattr(value, "free_symbols"):  # a SymPy expression
        return format_value(int(value)) if value.is_Integer else _format_expression(str(value))
    return str(value)


def _format_expression(text: str) -> str:
    """Rewrite 3*n**2 - factorial(n) as 3n² − n!."""
    text = re.sub(r"\*\*(\d+)", lambda power: power[1].translate(_SUPERSCRIPTS), text)
    text = re.sub(r"factorial(?:\((\w+)\)|(\([^()]*\)))", r"\1\2!", text).replace("**", "^")
    return re.sub(r"\*(?=\d)", "·", text).replace("*", "").replace("-", "−")


def _join_items(items: Iterable[str]) -> str:
    """Join with commas, or with semicolons if an item has a thousands separator."""
    items = list(items)
    return ("; " if any(re.search(r"\d,\d", item) for item in items) else ", ").join(items)


def escape_html_text(text: str) -> str:
    """Escape `text` as an element's content. MathJax does not pair delimiters across elements."""
    return re.sub(r"[$\\]", r"<span>\g<0></span>", escape(text))


def escape_markdown(text: str) -> str:
    """Escape the characters of `text` that are Markdown or TeX markup."""
    return re.sub(r"[\\`*_{}\[\]<>|$&]", r"\\\g<0>", text)
