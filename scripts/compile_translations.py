"""The build hook that compiles `translations/*.po` into the wheel, so that users need no gettext."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileTranslations(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._compiled = TemporaryDirectory()
        for source in Path(self.root, "translations").glob("*.po"):
            compile_language(source, Path(self._compiled.name, source.stem, "LC_MESSAGES"))
        # An editable install reads all else from the checkout, and gets only these.
        included = "force_include_editable" if version == "editable" else "force_include"
        build_data[included][self._compiled.name] = "ono_site/bundled/locale"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._compiled.cleanup()


def compile_language(source: Path, folder: Path) -> None:
    """Writes Django's two catalogues: every string, and only those that scripts use."""
    with source.open(encoding="utf-8-sig") as file:
        catalogue = read_po(file, locale=source.stem, abort_invalid=True)
    folder.mkdir(parents=True)
    with (folder / "django.mo").open("wb") as file:
        write_mo(file, catalogue)
    for message in list(catalogue):
        if message.id and not any(path.endswith(".js") for path, _ in message.locations):
            catalogue.delete(message.id, message.context)
    with (folder / "djangojs.mo").open("wb") as file:
        write_mo(file, catalogue)
