"""Progress of long work, on standard error."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from nqueens_gui.counting.counter import LONG_WAIT
from nqueens_gui.counting.sizes import Sizes
from nqueens_gui.counting.watch import Watch
from nqueens_gui.search.numerals import duration


@contextmanager
def progress(label: str) -> Iterator[Watch]:
    """A watch that draws a bar on a terminal, once the work has taken a moment."""
    if not sys.stderr.isatty():
        yield Watch()
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0
    with tqdm(desc=label, delay=0.5, leave=False, smoothing=0, miniters=0) as bar:

        def draw(watch: Watch) -> None:
            if threading.current_thread() is not threading.main_thread():
                return
            if watch.fraction is None:
                bar.total, bar.bar_format = None, "{desc}: {elapsed}"
            else:
                bar.total, bar.bar_format = 1, "{desc}: {percentage:3.0f}% |{bar}| about {remaining} left"
            bar.update((watch.fraction or 0) - bar.n)

        yield Watch(draw)


def announce(sizes: Sizes, work: int, watch: Watch) -> None:
    """Size the bar, and warn at once of a long wait."""
    watch.expect(work)
    seconds = sizes.counter.seconds_for(sizes.rule, work)
    if seconds > LONG_WAIT:
        print(f"This will take about {duration(seconds)} (an estimate). Ctrl+C stops it.", file=sys.stderr)
