"""Named arrays in a NumPy .npz file that says what it is. Nothing in it is pickled."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import numpy as np
from numpy.typing import ArrayLike, NDArray

from coach.errors import InputError


class Format(NamedTuple):
    name: str
    version: int
    max_megabytes: int  # unpacked

    def write(self, path: Path, arrays: Mapping[str, ArrayLike]) -> None:
        """Replace the file in one step, so that an interruption leaves the old one whole."""
        contents: dict[str, Any] = {"format": self.name, "version": self.version, **arrays}
        partial = path.with_name(f"{path.name}.partial")
        try:
            with partial.open("wb") as file:
                np.savez(file, **contents)
            partial.replace(path)
        except OSError as error:
            raise InputError(f"cannot write {path}: {error.strerror}") from error

    def read(self, path: Path) -> dict[str, NDArray[Any]]:
        try:
            file = path.open("rb")
        except OSError as error:
            raise InputError(f"cannot read {path}: {error.strerror}") from error
        try:
            with file, ZipFile(file) as packed:
                if sum(part.file_size for part in packed.infolist()) > self.max_megabytes * 1e6:
                    raise InputError(f"{path}: over the limit of {self.max_megabytes} MB")
                # Other methods are unpacked in full, whatever size they declare.
                if {part.compress_type for part in packed.infolist()} - {ZIP_STORED, ZIP_DEFLATED}:
                    raise BadZipFile("it is not compressed as NumPy does")
                # NumPy alone would trust an array's header before it reached the checksum.
                if broken := packed.testzip():
                    raise BadZipFile(f"wrong checksum for {broken}")
            with np.load(path, allow_pickle=False) as archive:
                arrays = {name: np.asarray(archive[name]) for name in archive}
        except InputError:
            raise
        except Exception as error:  # each decompressor and NumPy's header parser has its own kinds
            raise InputError(f"{path}: damaged, or not a {self.name} file ({error})") from error
        if str(arrays.pop("format", "")) != self.name:
            raise InputError(f"{path}: not a {self.name} file")
        if (version := str(arrays.pop("version", "none"))) != str(self.version):
            raise InputError(f"{path}: format version {version}; this coach reads {self.version}")
        return arrays
