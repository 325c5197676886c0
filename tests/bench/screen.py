"""A private X server whose pixels can be watched from outside."""

import mmap
import os
import struct
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterator, Sequence

WIDTH, HEIGHT, PIXEL_SIZE = 1400, 900, 4
XWD_COLOUR_SIZE = 12


@dataclass(frozen=True)
class Screen:
    environment: dict[str, str]
    pixels: mmap.mmap
    first_pixel: int

    def lines(self, heights: range, width: int = WIDTH) -> bytes:
        starts = (self.first_pixel + y * WIDTH * PIXEL_SIZE for y in heights)
        return b"".join(self.pixels[start:start + width * PIXEL_SIZE] for start in starts)

    def is_blank(self) -> bool:
        sample = self.lines(range(0, HEIGHT, 30))
        return sample == bytes(len(sample))


def wait_until(is_done: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + 60
    while not is_done():
        if time.monotonic() > deadline:
            sys.exit(f"Waited a minute for {what}.")
        time.sleep(0.001)


@contextmanager
def running(arguments: Sequence[str | Path], environment: dict[str, str] | None = None) -> Iterator[
        "subprocess.Popen[bytes]"]:
    with subprocess.Popen(arguments, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def private_screen(folder: Path) -> Iterator[Screen]:
    """Programs on it keep their settings in `folder`, and see nothing of the user's desktop."""
    with running(["Xvfb", "-displayfd", "1", "-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", folder, "-br",
                  "-nocursor", "-noreset", "-nolisten", "tcp"]) as server:
        assert server.stdout
        environment = {"DISPLAY": f":{int(server.stdout.readline())}", "PATH": os.environ["PATH"], "LANG": "C.UTF-8",
                       "HOME": str(folder), "XDG_CONFIG_HOME": str(folder / "config"), "XDG_RUNTIME_DIR": str(folder),
                       "QT_QPA_PLATFORM": "xcb", "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
        with (folder / "Xvfb_screen0").open("rb") as dump, mmap.mmap(dump.fileno(), 0, prot=mmap.PROT_READ) as pixels:
            header_size, colours = struct.unpack_from(">I72xI", pixels)
            yield Screen(environment, pixels, header_size + colours * XWD_COLOUR_SIZE)
