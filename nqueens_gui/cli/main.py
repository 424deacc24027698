"""The entry point, and how every way of ending becomes an exit status."""

import errno
import os
import sys
from collections.abc import Sequence

from nqueens_gui.cli import arguments, streams
from nqueens_gui.counting.kernels import loading as kernels
from nqueens_gui.playback.signals import on_ending_signal
from nqueens_gui.text.errors import InputError
from nqueens_gui.text.translation import tr


class _Terminated(KeyboardInterrupt):
    """Unwinds as Ctrl+C does, so that no half-written file stays. Its argument is the exit status."""


def main_of_shortcut() -> None:
    """Windows starts it with no console, where a complaint would go unseen."""
    main(may_show_boxes=sys.platform == "win32")


def main(*, may_show_boxes: bool = False) -> None:
    streams.prepare(may_show_boxes=may_show_boxes)
    on_ending_signal(_terminate)
    kernels.hide_from_garbage_collector()  # the process is ours, unlike an API caller's
    status = run(sys.argv[1:])
    if kernels.is_loading():  # the compiler cannot be stopped, and a normal exit under it may crash
        os._exit(status)
    sys.exit(status)


def run(words: Sequence[str]) -> int:
    try:
        try:
            options = arguments.parse(words)
            status: int = options.run(options)
            return status
        finally:
            sys.stdout.flush()
    except InputError as error:
        return _complain(str(error), 2)
    except _Terminated as ending:
        return int(ending.args[0])
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        streams.drop_output()
        if streams.is_closed_pipe(error):
            return 0
        if error.errno == errno.EBADF:
            return _complain(tr("The result cannot be printed: standard output is closed."), 1)
        return _complain(tr("The system stopped the command: {cause}.", cause=error.strerror or error), 1)
    except ImportError as error:
        from nqueens_gui.ui.shell.diagnosis import missing_library

        return _complain(missing_library(str(error)), 1)


def _terminate(status: int) -> None:
    if not isinstance(sys.exception(), _Terminated):  # a second signal must not cut the tidying short
        streams.drop_output()
        raise _Terminated(status)


def _complain(sentence: str, status: int) -> int:
    print(f"nqueens-gui: {sentence}", file=sys.stderr, flush=True)
    return status
