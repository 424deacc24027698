import pytest

from nqueens_gui import InputError
from nqueens_gui.cli.main import run
from nqueens_gui.text.files import MEGABYTE, read_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_byte_order_mark_is_honoured(tmp_path, encoding):
    (tmp_path / "text").write_bytes("\ufeffДоска ♛\r\n".encode(encoding))
    assert read_text(tmp_path / "text") == "Доска ♛\r\n"


def test_what_powershell_wrote_is_a_board_and_a_printout(tmp_path, capsys):
    board, steps = tmp_path / "board", tmp_path / "steps"
    board.write_bytes("2 4 ? ?\r\n".encode("utf-16"))
    assert run(["solutions", "--board", str(board)]) == 0
    assert capsys.readouterr().out == "2 4 1 3\n"
    steps.write_bytes("1\r\n1 3\r\n1 4\r\n1 4 2\r\n2\r\n2 4\r\n2 4 1\r\n2 4 1 3\r\n".encode("utf-16"))
    assert run(["check", "--printed", str(steps), "-n", "4"]) == 0


def test_the_limit_is_the_callers(tmp_path):
    (tmp_path / "text").write_bytes(b"." * (2 * MEGABYTE + 1))
    assert len(read_text(tmp_path / "text", 3 * MEGABYTE)) == 2 * MEGABYTE + 1
    with pytest.raises(InputError, match="over 2 MB"):
        read_text(tmp_path / "text", 2 * MEGABYTE)
