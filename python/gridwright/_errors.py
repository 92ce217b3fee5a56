"""What the package raises and warns of."""

from typing import Literal

ErrorCode = Literal["bad_handle", "bad_argument", "bad_file", "not_loaded", "no_memory", "failed"]


class GridwrightError(Exception):
    """The engine cannot be found, or has refused a level or a request."""

    def __init__(self, message: object = "", code: ErrorCode = "failed") -> None:
        super().__init__(message)
        self.code = code


class GridwrightWarning(UserWarning):
    """Something that reading another tool's file dropped, moved or guessed."""
