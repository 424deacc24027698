"""What a worksheet says. It must be enough to get the key's numbers, with no other book."""

from nqueens_gui.search.search import Search
from nqueens_gui.text.translation import tr, translatable

_RULES = {
    "anywhere": translatable(
        "For each queen, try every white square in reading order, taken or not. Test only a full board: "
        "cut its last node if two queens attack each other or share a square."
    ),
    "naive": translatable(
        "Fill the rows from the top, trying each white square from left to right. Test only a full board: "
        "cut its last node if any two queens attack each other."
    ),
    "permutations": translatable(
        "Fill the rows from the top, trying from left to right each white square whose column has no queen. "
        "Test only a full board: cut its last node if any two queens attack each other."
    ),
    "pruned": translatable(
        "Fill the rows from the top, trying each white square from left to right. "
        "Cut a node if an earlier queen attacks its square."
    ),
    "grouped": translatable(
        "Fill the rows from the top, trying from left to right only the white squares that no queen attacks. "
        "No node is ever cut."
    ),
    "forward": translatable(
        "Fill the rows from the top, trying from left to right only the white squares that no queen attacks. "
        "Cut a node if its queen leaves some empty row with no such square."
    ),
    "fewest": translatable(
        "A white square that no queen attacks is safe. Always fill the empty row with the fewest safe "
        "squares, the topmost on a tie, trying them from left to right. Cut a node if its queen leaves some "
        "empty row with no safe square."
    ),
}


def instructions(search: Search) -> list[str]:
    return [
        tr(
            "Find the first solution: a queen in every row, none on a black square, and no two on one column "
            "or diagonal. Queens attack across black squares."
        ),
        tr(_RULES.get(search.mode.name, search.mode.summary)),
        tr(
            "Draw the tree below, with a node for each square that you try, and mark each cut with ×. "
            "When nothing is left to try, lift the last queen and go on from her square."
        ),
        tr(
            "Count the nodes up to the solution, with the root and the cut nodes. A black square is never a "
            "node. Count one backtrack for each queen that you lift; a cut is not a backtrack. Write the "
            "solution as its columns, from row 1 down."
        ),
    ]
