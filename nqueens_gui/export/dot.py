"""The tree in Graphviz's language."""

from nqueens_gui.drawing.theme import LIGHT
from nqueens_gui.drawing.tree import Look, is_bold, label_of, look_of
from nqueens_gui.drawing.tree_layout import Tree
from nqueens_gui.search.numerals import exact

_FILLED = f'style=filled, fontcolor="{LIGHT.on_strong}"'
_STYLES = {
    Look.ON_BOARD: ("", f'{_FILLED}, color="{LIGHT.accent}"'),
    Look.EXPLORED: ("", f'color="{LIGHT.muted}"'),
    Look.CUT: ("\\n×", f'color="{LIGHT.cut}"'),
    Look.SOLUTION: ("\\n★", f'{_FILLED}, color="{LIGHT.solution}"'),
}


def as_dot(tree: Tree) -> bytes:
    """Each node is named by its number in the search."""
    numbers, number = {}, 1
    for twig in tree.twigs:
        numbers[twig] = number
        number += 1 + (twig.fold.below.nodes if twig.fold and twig.fold.below else 0)
    lines = [
        "digraph search {",
        "  ordering=out;",
        '  node [fontname="Helvetica"];',
        "  edge [arrowhead=none];",
    ]
    for twig in tree.twigs:
        mark, style = _STYLES[look_of(tree, twig)]
        if twig.fold and (below := twig.fold.below):
            mark = f"\\n{exact(below.nodes + 1)} nodes" + f"\\n★ {exact(below.found)}" * bool(below.found)
            style += ", shape=triangle"
        lines.append(f'  {numbers[twig]} [label="{label_of(twig) or "root"}{mark}", {style}];')
        for child in twig.children:
            bold = f' [penwidth=3, color="{LIGHT.accent}"]' if is_bold(tree, child) else ""
            lines.append(f"  {numbers[twig]} -> {numbers[child]}{bold};")
    return "\n".join([*lines, "}", ""]).encode()
