"""Polish has the right forms and numbers, and changes nothing that a machine reads."""

import re
from xml.etree import ElementTree

import pytest

from nqueens_gui.cli.main import run
from nqueens_gui.teaching.lessons.reading import BUILT_IN, built_in
from nqueens_gui.text.language import set_language
from nqueens_gui.text.numerals import exact
from nqueens_gui.text.parsing import parse_number, parse_rounded
from nqueens_gui.text.translation import tr, tr_n


@pytest.fixture(autouse=True)
def polish():
    set_language("pl")


@pytest.mark.parametrize(
    ("number", "solutions", "queens"),
    [
        (1, "rozwiązanie", "królową"),
        (2, "rozwiązania", "królowe"),
        (5, "rozwiązań", "królowych"),
        (12, "rozwiązań", "królowych"),
        (22, "rozwiązania", "królowe"),
    ],
)
def test_a_number_governs_its_noun(open_window, number, solutions, queens):
    finished = tr_n("Finished: {count} solution.", "Finished: {count} solutions.", number)
    assert finished == f"Koniec: {number} {solutions}."
    assert open_window(number).sentence.startswith(f"Ustaw {number} {queens} tak,")


def test_numbers_are_grouped_from_five_digits_and_can_be_typed_back():
    assert (exact(2057), exact(15721)) == ("2057", "15\u00a0721")
    written = "1 461 501 637 330 902 918 203 684 832 716 283 019 655 932 542 976"
    assert exact(32**32) == written.replace(" ", "\u00a0")
    assert parse_number(written) == parse_number(exact(32**32)) == 32**32


@pytest.mark.parametrize(
    ("message", "numbers"),
    [
        ("such as 2056, 2,056 or 2.8e14", [2056, 15721, 28 * 10**13]),
        ("such as 15,721 or 1e10", [15721, 10**10]),
    ],
)
def test_the_examples_can_be_typed(message, numbers):
    examples = re.split(", | lub ", tr(message).removeprefix("np. "))
    assert [parse_rounded(each).value for each in examples] == numbers


@pytest.mark.parametrize("form", ["json", "csv"])
@pytest.mark.parametrize("command", ["count -n 8", "trace -n 4", "compare -n 5"])
def test_json_and_csv_are_as_in_english(command, form, capsys):
    def printed(code):
        assert run([*command.split(), "--format", form, "--language", code]) == 0
        return capsys.readouterr().out

    assert printed("pl") == printed("en") != ""


def exported(what, file, code="pl"):
    assert run(["export", what, "-n", "4", "-o", str(file), "--language", code]) == 0
    return file


def test_dot_is_as_in_english(qapp, tmp_path):
    polish, english = (exported("tree", tmp_path / f"{code}.dot", code).read_bytes() for code in ("pl", "en"))
    assert polish == english != b""


def test_letters_stay_text_in_svg_and_pdf(qapp, tmp_path):
    svg = ElementTree.parse(exported("compare", tmp_path / "a.svg")).getroot()
    assert {"Węzły", "całym", "królowych,", "rozwiązań:"} <= set(" ".join(svg.itertext()).split())
    # A PDF's text can be searched and copied where its fonts map their glyphs back to letters.
    maps = re.findall(
        rb"beginbfrange(.*?)endbfrange", exported("compare", tmp_path / "a.pdf").read_bytes(), re.S
    )
    assert set("ęłóąń") <= {chr(int(code, 16)) for code in re.findall(rb"<(\w{4})>", b"".join(maps))}


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_lesson_keeps_its_numbers(name):
    def numbers(caption, thousands):
        found = re.findall(rf"\[\d,\d\]|\d+(?:{thousands}\d{{3}})*[⁰¹²³⁴⁵⁶⁷⁸⁹]*", caption)
        return [each if each.startswith("[") else each.replace(thousands, "") for each in found]

    scenes = built_in(name).scenes
    set_language("en")
    for polish, english in zip(scenes, built_in(name).scenes, strict=True):
        assert polish.caption != english.caption
        assert numbers(polish.caption, "\u00a0") == numbers(english.caption, ",")
