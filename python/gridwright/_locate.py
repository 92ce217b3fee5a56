"""Finds the engine's library and its pictures, in a checkout or an installed tree."""

import os
import shutil
from pathlib import Path

from gridwright._errors import GridwrightError

_LIBRARY = "libgridwright_env.so"
_PACKAGE = Path(__file__).resolve().parent


def find_library() -> Path:
    if chosen := os.environ.get("GRIDWRIGHT_LIBRARY"):
        if not Path(chosen).is_file():
            raise GridwrightError(f"GRIDWRIGHT_LIBRARY names {chosen}, which is not a file")
        return Path(chosen).resolve()
    folders = [_PACKAGE, *(_PACKAGE.parent.parent / build for build in ("build", "build-headless"))]
    if program := shutil.which("gridwright"):
        beside = Path(program).resolve().parent
        folders += [beside, beside.parent / "lib" / "gridwright" / "python" / "gridwright"]
    for folder in folders:
        if (folder / _LIBRARY).is_file():
            return folder / _LIBRARY
    raise GridwrightError(
        f"cannot find {_LIBRARY} in {', '.join(map(str, folders))}. Build or install Gridwright and put the "
        "gridwright program on the PATH, or set GRIDWRIGHT_LIBRARY to the library's path"
    )


def find_textures(name_or_path: str) -> Path:
    """A bundled texture map by name, or else any by its path."""
    if chosen := os.environ.get("GRIDWRIGHT_DATA"):
        folders = [Path(chosen)]
    else:
        above = [*find_library().parents[:5], _PACKAGE.parent.parent]
        folders = [data for folder in above for data in (folder, folder / "share" / "gridwright")]
    if "/" not in name_or_path:
        for folder in folders:
            if (bundled := folder / "assets" / "textures" / name_or_path).is_dir():
                return bundled
    if Path(name_or_path).exists():
        return Path(name_or_path).resolve()
    raise GridwrightError(
        f'cannot find the texture map "{name_or_path}". Give its path, or set GRIDWRIGHT_DATA to the folder that '
        "holds Gridwright's assets"
    )


def find_art(textures: str | os.PathLike[str] | None) -> tuple[Path | None, Path | None]:
    """The chosen texture map, and the usual bundled one. A chosen map can do without the bundled data."""
    chosen = None if textures is None else find_textures(os.fspath(textures))
    try:
        return chosen, find_textures("workshop")
    except GridwrightError:
        if chosen is None:
            raise
        return chosen, None
