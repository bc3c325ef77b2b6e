"""A Sphinx extension that turns lists of the package's names into their documentation.

In a block fenced as `api`, each line is a full name. Indented lines below it list the
members to document with it. JupyterLab and GitHub show the block as it stands.
"""

import re
from inspect import isclass, ismodule
from pkgutil import resolve_name
from typing import Any

BLOCK = re.compile(r"^```api\n(.*?)^```$", re.M | re.S)
ENTRY = re.compile(r"^\S.*(?:\n .*)*", re.M)


def kind_of(name: str) -> str:
    thing = resolve_name(name)
    if isclass(thing):
        return "exception" if issubclass(thing, Exception) else "class"
    return "module" if ismodule(thing) else "function"


def directive(entry: str) -> str:
    name, *members = entry.replace(",", " ").split()
    option = f"   :members: {', '.join(members)}\n" if members else ""
    return f".. auto{kind_of(name)}:: {name}\n{option}"


def documentation(block: re.Match[str]) -> str:
    return f"```{{eval-rst}}\n{''.join(map(directive, ENTRY.findall(block[1])))}```"


def expand(app: Any, docname: str, source: list[str]) -> None:
    source[0] = BLOCK.sub(documentation, source[0])


def setup(app: Any) -> None:
    app.connect("source-read", expand)
