"""What the counting words mean, for tooltips and for F1."""

from nqueens_gui.text.translation import tr


def glossary() -> dict[str, tuple[str, str]]:
    """A problem's wording may put these in its own terms, and add more."""
    return {
        "nodes": (
            tr("Nodes visited"),
            tr("A node is the choices so far, in the order made. The root, which has none, is node 1."),
        ),
        "promising": (
            tr("Promising"),
            tr("Visited nodes that were not cut, the root and the solutions included."),
        ),
        "cut": (tr("Cut"), tr("Visited nodes that failed the mode's test: nodes minus promising.")),
        "backtracks": (
            tr("Backtracks"),
            tr("Choices taken back: one for each promising node but the root, when the search leaves it."),
        ),
        "solutions": (
            tr("Solutions"),
            tr("What the solution nodes found stand for: with symmetry, each may stand for several."),
        ),
        "found": (tr("Found"), tr("Solution nodes visited.")),
        "candidates": (tr("Candidates"), tr("Visited nodes in which every variable has a value.")),
        "levels": (tr("Levels"), tr("Promising nodes at each depth, from the root down.")),
        "step": (
            tr("Step"),
            tr("One event: a place, a reject or a solution visits a node; a backtrack takes a choice back."),
        ),
    }
