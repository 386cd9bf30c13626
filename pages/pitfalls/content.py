"""Everything computed for one setting of one pitfall."""

from dataclasses import dataclass

from pages.kit.controls import Settings
from pages.kit.export.code import Cell, with_imports
from pages.kit.pictures.story import Film
from pages.pitfalls import guessing
from pages.pitfalls.part import TONES, Code, Teller
from pages.pitfalls.parts import PARTS


@dataclass(frozen=True)
class Content:
    film: Film
    scores: dict[str, str]  # the wrong way, the right way and the truth
    code: Code
    cells: list[Cell]


def build(settings: Settings, guess: int | None = None) -> Content:
    part, t = PARTS[settings.part], settings.t
    teller = Teller(part, settings)
    part.tell(teller)
    if guess is not None:
        teller.remark(guessing.verdict(part, t, teller.result, guess))
    teller.remark(teller.say("moral"))
    code = part.code(settings, teller.result)
    cells = [Cell(t("pitfalls.code.setup"), code.setup)]
    cells += [
        Cell(t(f"pitfalls.way.{way}"), f"{getattr(code, way)}\nprint({way})")
        for way in ("wrong", "right")
    ]
    scores = {way: teller.score(getattr(teller.result, way)) for way in TONES}
    return Content(teller.story.film(), scores, code, with_imports(cells))
