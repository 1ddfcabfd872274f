"""Static files, under an address that changes whenever one of them does, so none is ever stale."""

import re
import shutil
from hashlib import sha256
from pathlib import Path

from ono_site.data_dir import in_turn


def digest(source: Path) -> str:
    hasher = sha256()
    for file in _files(source):
        hasher.update(file.relative_to(source).as_posix().encode() + b"\0" + file.read_bytes())
    return hasher.hexdigest()[:10]


def publish(source: Path, cache: Path, version: str) -> Path:
    """A copy of the files with compressed ones beside them, made once for each version."""
    target = cache / version
    with in_turn(cache.with_suffix(".lock")):
        if not target.is_dir():
            draft = cache / "draft"
            shutil.rmtree(draft, ignore_errors=True)
            shutil.copytree(source, draft, copy_function=shutil.copyfile)
            for sheet in draft.rglob("*.css"):
                sheet.write_bytes(_with_imports(sheet))
            for script in draft.rglob("*.js"):
                script.write_bytes(_without_comments(script.read_bytes()))
            _compress(draft)
            draft.rename(target)
            # The version before stays, for a process that is still serving it.
            for old in sorted(cache.iterdir(), key=lambda folder: folder.stat().st_ctime)[:-2]:
                shutil.rmtree(old, ignore_errors=True)
    return target


def _with_imports(sheet: Path) -> bytes:
    """A style sheet with those it imports in their places, as each would cost a round trip."""
    return re.sub(
        rb'@import "([^"]+)";',
        lambda found: _with_imports(sheet.parent / found[1].decode()),
        sheet.read_bytes(),
    )


def _without_comments(script: bytes) -> bytes:
    """Comments on lines of their own are a fifth of a script's size. Each line keeps its number."""
    comment = rb"(?m)^ *(/\*\*(?:(?!\*/)[\s\S])*\*/|//.*)$"
    return re.sub(comment, lambda found: b"\n" * found[0].count(b"\n"), script)


def _compress(folder: Path) -> None:
    from servestatic.compress import Compressor

    compressor = Compressor(quiet=True, use_zstd=False)
    for file in _files(folder):
        if compressor.should_compress(file.name):
            compressor.compress(str(file))


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())
