"""The tree in Graphviz's language."""

from nqueens_gui.drawing.picture import picture_of
from nqueens_gui.drawing.theme import LIGHT
from nqueens_gui.drawing.tree.glyphs import Look
from nqueens_gui.drawing.tree.layout import Detail, TreeLayout
from nqueens_gui.drawing.tree.painter import is_bold, label_of, look_of
from nqueens_gui.teaching.wording import wording_of
from nqueens_gui.text.escaping import printable

_FILLED = f'style=filled, fontcolor="{LIGHT.on_strong}"'
_STYLES = {
    Look.ON_PATH: ("", f'{_FILLED}, color="{LIGHT.accent}"'),
    Look.EXPLORED: ("", f'color="{LIGHT.muted}"'),
    Look.CUT: ("\\n×", f'color="{LIGHT.cut}"'),
    Look.SOLUTION: ("\\n★", f'{_FILLED}, color="{LIGHT.solution}"'),
    Look.FALSE_SOLUTION: ("\\n☆", f'{_FILLED}, color="{LIGHT.cut}"'),
}


def as_dot(tree: TreeLayout) -> bytes:
    """Each node is named by its number in the search."""
    numbers, number = {}, 1
    for node in tree.nodes:
        known = tree.snapshot.tree.known_position(node.visit)
        numbers[node] = known.nodes - 1 + tree.snapshot.tree.root_number if known else number
        number += 1 + (node.fold.below.nodes if node.fold and node.fold.below else 0)
    lines = [
        "digraph search {",
        "  ordering=out;",
        '  node [fontname="Helvetica"];',
        "  edge [arrowhead=none];",
    ]
    for node in tree.nodes:
        mark, style = _STYLES[look_of(tree, node)]
        if node.visit.path and (tint := picture_of(tree.snapshot.tree.problem).tint(node.visit.path[-1])):
            style += f', style=filled, fillcolor="{tint[0]}", fontcolor="{tint[1]}"'
        if node.fold and (below := node.fold.below):
            mark = f"\\n{below.nodes + 1:,} nodes" + f"\\n★ {node.fold.found:,}" * bool(node.fold.found)
            style += ", shape=triangle"
        if node.label and node.label.outcome:
            mark = f"\\n{_escaped(node.label.outcome)}{mark}"
        if node.left_out:
            mark += f"\\n{node.left_out:,} earlier children left out"
        label = "…" if node.detail is Detail.GAP else _escaped(label_of(tree, node)) or "root"
        lines.append(f'  {numbers[node]} [label="{label}{mark}", {style}];')
        for child in node.children:
            looks = [f'penwidth=3, color="{LIGHT.accent}"'] * is_bold(tree, child)
            if edge := wording_of(tree.snapshot.tree.problem).edge(child.visit.path[-1]):
                looks.append(f'label="{_escaped(edge)}"')
            listed = f" [{', '.join(looks)}]" if looks else ""
            lines.append(f"  {numbers[node]} -> {numbers[child]}{listed};")
    return "\n".join([*lines, "}", ""]).encode()


def _escaped(text: str) -> str:
    """A label may hold a user's names."""
    return printable(text).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
