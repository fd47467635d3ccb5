"""A file is written aside, and takes its place only once it is whole."""

import os
import shutil
import signal
import stat
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import FileIO
from pathlib import Path

# Those that end Python without unwinding its stack. Windows has only the first.
_KILLING_SIGNALS = [
    each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGQUIT")
]
_drafts: set[Path] = set()


@contextmanager
def drafting(target: Path) -> Iterator[FileIO]:
    """Yield a draft, which becomes `target` if the block completes. Raises OSError."""
    old = target.stat() if target.exists() else None
    # Missing folders are made last, so that a failure leaves none.
    draft = nearest_folder(target) / f".{os.urandom(8).hex()}.draft"
    with _removing(draft):
        with draft.open("xb", buffering=0) as file:
            if old:
                _inherit(draft, old)
            yield file
        if old and old.st_nlink > 1:  # a rename would part it from its other names
            shutil.copyfile(draft, target)
        else:
            target.parent.mkdir(parents=True, exist_ok=True)
            draft.replace(target)


def nearest_folder(target: Path) -> Path:
    """Of an absolute path's parents, the first that exists."""
    return next((folder for folder in target.parents if folder.exists()), target.parent)


def _inherit(draft: Path, old: os.stat_result) -> None:
    """As far as we and the file system may."""
    if hasattr(os, "chown"):
        for owner, group in (-1, old.st_gid), (old.st_uid, -1):
            with suppress(OSError):
                os.chown(draft, owner, group)
    with suppress(OSError):
        draft.chmod(stat.S_IMODE(old.st_mode))


@contextmanager
def _removing(draft: Path) -> Iterator[None]:
    with ExitStack() as ending:
        if threading.current_thread() is threading.main_thread():
            for number in _KILLING_SIGNALS:
                if signal.getsignal(number) is signal.SIG_DFL:
                    signal.signal(number, _remove_drafts_and_die)
                    ending.callback(signal.signal, number, signal.SIG_DFL)
        _drafts.add(draft)
        ending.callback(_remove, draft)
        yield


def _remove(draft: Path) -> None:
    with suppress(OSError):
        draft.unlink()
    _drafts.discard(draft)


def _remove_drafts_and_die(number: int, _: object) -> None:
    for draft in list(_drafts):
        _remove(draft)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
