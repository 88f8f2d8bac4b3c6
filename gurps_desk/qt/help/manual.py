"""The manual's pages: the README and `docs`, the same Markdown that is read on the web."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gurps_desk.core.bundled import MANUAL
from gurps_desk.core.text import normalize

FRONT = "README"
LINK = re.compile(r"!?\[([^\]]*)\]\(([^)\s]+)\)")
_HEADING = re.compile(r"^```.*?^```|^(#+) +([^\n]+)", re.MULTILINE | re.DOTALL)
"""Code blocks are matched first, so that a `#` comment in one is not taken for a heading."""


class Section(NamedTuple):
    page: str
    level: int
    heading: str
    anchor: str
    text: str
    """The section's text, normalized for searching."""


class Page(NamedTuple):
    path: Path
    markdown: str
    sections: list[Section]

    @property
    def title(self) -> str:
        return self.sections[0].heading


@cache
def pages() -> dict[str, Page]:
    """The manual's pages by file name, in the order in which the README lists them."""
    front = _page(MANUAL / f"{FRONT}.md")
    listed = re.findall(r"^\| \[[^\]]+\]\(docs/([\w-]+)\.md\)", front.markdown, re.MULTILINE)
    found = {path.stem: path for path in sorted((MANUAL / "docs").glob("*.md"))}
    return {FRONT: front} | {name: _page(found[name]) for name in dict.fromkeys([*listed, *found]) if name in found}


def link_target(link: str, within: str) -> str | None:
    """`page#anchor` for a link on the page `within`, or None if it leads out of the manual."""
    file, _, anchor = link.partition("#")
    target = (pages()[within].path.parent / file).resolve() if file else pages()[within].path
    return next((f"{name}#{anchor}" for name, page in pages().items() if page.path == target), None)


def search(query: str) -> list[Section]:
    """The sections that have every word, those with it in the heading first. A plural also finds the singular."""
    words = [word.removesuffix("s") if len(word) > 4 else word for word in normalize(query).split()]
    found = (each for page in pages().values() for each in page.sections if all(word in each.text for word in words))
    return sorted(found, key=lambda section: not all(word in normalize(section.heading) for word in words))


def anchor_for(heading: str) -> str:
    """A heading's anchor as GitHub generates it, so that the same link works there and in the manual."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def _page(path: Path) -> Page:
    markdown = path.read_text("utf-8")
    headings = [match for match in _HEADING.finditer(markdown) if match[1]]
    ends = [match.start() for match in headings[1:]] + [len(markdown)]
    sections: list[Section] = []
    for match, end in zip(headings, ends, strict=True):
        heading = _plain_text(match[2])
        repeats = sum(anchor_for(each.heading) == anchor_for(heading) for each in sections)
        anchor = anchor_for(heading) + (f"-{repeats}" if repeats else "")
        text = normalize(_plain_text(markdown[match.start() : end]))
        sections.append(Section(path.stem, len(match[1]), heading, anchor, text))
    return Page(path.resolve(), markdown, sections)


def _plain_text(markdown: str) -> str:
    return re.sub(r"[`*\\]", "", LINK.sub(r"\1", markdown))
