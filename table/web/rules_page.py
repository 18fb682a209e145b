"""A game's rules as a tree of tags and text, so that no page ever has to parse HTML."""

from typing import Any

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode


def rules_page(markdown: str) -> list[Any]:
    """Each part is a string, or a list of a tag and its parts."""
    tokens = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["link", "image"]).parse(markdown)
    return _parts(SyntaxTreeNode(tokens))


def _parts(parent: SyntaxTreeNode) -> list[Any]:
    parts: list[Any] = []
    for node in parent.children:
        if node.type == "softbreak":
            parts.append(" ")
        elif not node.children:
            parts.append(node.content)
        elif node.tag and not node.hidden:
            parts.append([node.tag, *_parts(node)])
        else:
            parts += _parts(node)
    return parts
