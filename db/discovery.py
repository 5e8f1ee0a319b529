"""Commands, formats, tables and stages register themselves, so that none is listed by hand."""

import importlib
import pkgutil
from functools import cache
from types import ModuleType


@cache
def import_all(package: str) -> list[ModuleType]:
    found = pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}.")
    return [importlib.import_module(module.name) for module in found if not module.ispkg]
