"""What leases and queues have in common: they hold blocks, they pickle, and they can be released."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, NoReturn, TypeVar, cast

from blockyard import _native
from blockyard.errors import Error, ReleasedError

if TYPE_CHECKING:
    from typing_extensions import Self

Native = TypeVar("Native", _native.Lease, _native.Queue)


class Gone:
    """Stands in for what is held no more, and says why at each use."""

    def __init__(self, kind: type[Error], message: str) -> None:
        self.kind, self.message = kind, message

    def __getattr__(self, name: str) -> NoReturn:
        raise self.kind(self.message)


class Holder(Generic[Native]):
    _handle: Native
    _view: _native.View

    @classmethod
    def _of(cls, native: Native) -> Self:
        holder = cls()
        holder._handle, holder._view = native, native.view()
        return holder

    @classmethod
    def _joined(cls, join: Callable[[], Native]) -> Self:
        """A failure shows at the first use, since a worker pool loses an error in unpickling."""
        try:
            return cls._of(join())
        except Error as error:
            holder = cls()
            holder._forget(Gone(type(error), str(error)))
            return holder

    def _forget(self, gone: Gone) -> None:
        self._handle, self._view = cast("Native", gone), cast("_native.View", gone)

    @property
    def released(self) -> bool:
        """Whether it holds nothing any more."""
        return isinstance(self._handle, Gone)

    def release(self) -> None:
        """Let go of everything. Arrays that were taken from it stay valid, and keep their memory."""
        if not self.released:
            native = self._handle
            self._forget(Gone(ReleasedError, f"this {type(self).__name__.lower()} has been released"))
            native.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.release()
