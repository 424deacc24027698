"""The colours. A test holds every one that carries text to WCAG AA contrast."""

from dataclasses import dataclass

BLACK, WHITE = "#000000", "#ffffff"


@dataclass(frozen=True, eq=False)
class Theme:
    window: str
    card: str
    border: str
    text: str
    muted: str
    faint: str  # lines and bars, never text
    fill: str  # of a shape that text may lie on
    accent: str
    accent_wash: str
    cut: str
    cut_wash: str
    solution: str
    solution_wash: str
    solution_fill: str
    on_strong: str  # text on accent, cut or solution
    light_square: str
    dark_square: str
    queen: str
    shade: str  # laid over squares that are out of the search

    @property
    def is_light(self) -> bool:
        return self is not DARK

    @property
    def shade_opacity(self) -> float:
        """Over the squares that a mode has dropped. Dark ones need more for it to show."""
        return 0.72 if self is DARK else 0.42


LIGHT = Theme(
    window="#f1f4f8",
    card="#ffffff",
    border="#d5dce6",
    text="#1c2530",
    muted="#556173",
    faint="#8c99ab",
    fill="#b4c0d0",
    accent="#1f5fc4",
    accent_wash="#e2ecfb",
    cut="#b93512",
    cut_wash="#fbe7e1",
    solution="#0a7350",
    solution_wash="#dcf2e8",
    solution_fill="#93d1b8",
    on_strong="#ffffff",
    light_square="#eef2f7",
    dark_square="#bccadb",
    queen="#1c2530",
    shade="#1c2530",
)

DARK = Theme(
    window="#12161d",
    card="#1d232d",
    border="#364050",
    text="#e9edf3",
    muted="#a5b0c1",
    faint="#6d7a8e",
    fill="#4a5668",
    accent="#82b3ff",
    accent_wash="#253853",
    cut="#ff9a7a",
    cut_wash="#472c28",
    solution="#55d8a7",
    solution_wash="#1b4036",
    solution_fill="#24624f",
    on_strong="#0e1520",
    light_square="#53617a",
    dark_square="#3b465a",
    queen="#f5f7fb",
    shade="#05070a",
)

_GROUNDS = ("window", "card", "on_strong", "wash", "fill")  # how the names of the colours under text end
INK_ONLY = Theme(**{name: WHITE if name.endswith(_GROUNDS) else BLACK for name in vars(LIGHT)})  # for paper
