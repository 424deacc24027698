"""The one error that users can cause."""


class InputError(ValueError):
    """Bad input, with one sentence that names the value and what is allowed."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template.format(**values) if values else template)
        # Kept apart so that the window can translate the sentence and point at the squares in it.
        self.template = template
        self.values = values
