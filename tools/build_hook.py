"""Put compiled translations and the templates into the wheel."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # The project is not importable while it is being built.
        runpy.run_path(str(Path(self.root, "tools", "catalogues.py")))["compile_changed"]()
        if version != "editable":
            build_data["force_include"]["templates"] = "divozviri_site/templates"
