"""The former name of `Memo`."""

from icm.repository.memo import Memo as Table

__all__ = ["Table"]
