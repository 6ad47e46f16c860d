"""As much of GDB's remote protocol as the sweep needs. GDB takes ten times as long a stop."""

from __future__ import annotations

import contextlib
import socket
import struct
import subprocess
from collections.abc import Iterator, Sequence

SP, PC = 13, 15
STEP_INTO_INTERRUPTS = "Qqemu.sstep=1"


class Stopped(Exception):
    """The firmware has ended the run."""


class Debugger:
    def __init__(self, link: socket.socket) -> None:
        self._link = link
        # QEMU answers for single registers only once the target's description has been asked for.
        self._ask("qXfer:features:read:target.xml:0,ffb")
        self._ask(STEP_INTO_INTERRUPTS)

    def _ask(self, request: str) -> str:
        self._link.sendall(f"+${request}#{sum(request.encode()) % 256:02x}".encode())
        reply = b""
        while reply[-3:-2] != b"#":
            more = self._link.recv(8192)
            if not more:
                raise Stopped("QEMU has ended")
            reply += more
        return reply[reply.index(b"$") + 1 : -3].decode()

    def _resume(self, request: str) -> None:
        reply = self._ask(request)
        if reply.startswith("W"):
            raise Stopped(f"the firmware ended with status {int(reply[1:3], 16)}")

    def register(self, number: int) -> bytes:
        return bytes.fromhex(self._ask(f"p{number:x}"))

    def core_registers(self) -> bytes:
        """r0 to r15, then xPSR."""
        return bytes.fromhex(self._ask("g"))

    @property
    def pc(self) -> int:
        return int.from_bytes(self.register(PC), "little")

    def set_sp(self, value: int) -> None:
        assert self._ask(f"P{SP:x}={struct.pack('<I', value).hex()}") == "OK"

    def word(self, address: int) -> int:
        return int.from_bytes(bytes.fromhex(self._ask(f"m{address:x},4")), "little")

    def write(self, address: int, data: bytes) -> None:
        assert self._ask(f"M{address:x},{len(data):x}:{data.hex()}") == "OK"

    def write_word(self, address: int, value: int) -> None:
        self.write(address, struct.pack("<I", value))

    def step(self) -> None:
        self._resume("s")

    def run_to(self, address: int, times: int = 1) -> None:
        """Being at the address already counts as the first time, unless an interrupt is due."""
        self._ask(f"Z1,{address:x},2")
        self._resume("c")
        for _ in range(times - 1):
            self.step()
            self._resume("c")
        self._ask(f"z1,{address:x},2")


@contextlib.contextmanager
def debug(command: Sequence[str]) -> Iterator[Debugger]:
    ours, theirs = socket.socketpair()
    ours.settimeout(120)
    link = ["-chardev", f"socket,id=gdb,fd={theirs.fileno()}", "-gdb", "chardev:gdb", "-S"]
    with (
        ours,
        subprocess.Popen(
            [*command, *link], stdin=subprocess.DEVNULL, pass_fds=[theirs.fileno()]
        ) as qemu,
    ):
        theirs.close()
        try:
            yield Debugger(ours)
        finally:
            qemu.kill()
