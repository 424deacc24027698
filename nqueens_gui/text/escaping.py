"""Keeps a user's text from being taken for anything but text."""


def printable(text: str) -> str:
    """A file's name or an error's text must not steer the terminal."""
    return "".join(
        sign if sign.isprintable() or sign in "\u00a0\u202f" else ascii(sign)[1:-1] for sign in text
    )


def csv_cell(text: str) -> str:
    """A spreadsheet would take some beginnings for a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
