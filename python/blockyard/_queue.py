"""Hands the blocks of a lease to workers."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from blockyard import _native
from blockyard._block import Block
from blockyard._display import counted
from blockyard._holder import Holder, Ticket
from blockyard.errors import WorkerError


class Queue(Holder[_native.Queue]):
    """Hands each block to one worker, in any thread or process, until it has been finished once.

    `Lease.queue` makes one, and it pickles. Each worker runs `for block in queue:`. A block is
    finished when its worker asks for the next. One whose worker raises, leaves the loop or dies is
    handed out again, so a loop ends only when all blocks are finished.
    """

    def __reduce__(self) -> tuple[Callable[[Ticket], Queue], tuple[Ticket]]:
        return join, (self._ticket(),)

    def __iter__(self) -> Iterator[Block]:
        while task := self.take():
            with task as block:
                yield block
        if self.remaining:
            raise WorkerError("this thread still holds a task of the queue; finish it or give it back first")

    def take(self) -> Task | None:
        """The next block as a task to finish by hand, or None once all are finished.

        While others work on the last blocks it waits. A thread that still holds a task gets None instead.
        """
        taken = self._handle.take()
        return None if taken is None else Task(taken[0], Block(self, taken[1]))

    @property
    def total(self) -> int:
        """How many blocks it has in all."""
        return self._view.block_count()

    @property
    def remaining(self) -> int:
        """How many blocks are not finished."""
        return self._handle.remaining()

    def __repr__(self) -> str:
        return f"<blockyard.Queue: {'released' if self.released else counted(self.total, 'block')}>"


class Task:
    """A block that one worker has taken. `with task as block:` finishes it unless there is an exception."""

    def __init__(self, native: _native.Task, block: Block) -> None:
        self._handle = native
        self.block = block

    def finish(self) -> None:
        """Take the block off the queue for good."""
        self._handle.finish()

    def give_back(self) -> None:
        """Have the block handed out again, as it is when an unfinished task is collected."""
        self._handle.give_back()

    def __enter__(self) -> Block:
        return self.block

    def __exit__(self, kind: type[BaseException] | None, *exception: object) -> None:
        if kind is None:
            self.finish()
        else:
            self.give_back()


def join(ticket: Ticket) -> Queue:
    return Queue._joined(ticket, _native.Queue.join)
