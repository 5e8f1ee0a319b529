"""Reading a YAML file that an admin may have edited."""

from pathlib import Path
from typing import Any

import yaml

from db.errors import UserError


class _Loader(yaml.BaseLoader):
    """Every value stays text until the schema types it, so the tag `no` and the id 0123 survive."""

    def construct_scalar(self, node: Any) -> Any:
        return None if node.value == "" and node.style is None else node.value

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        keys = [key.value for key, _ in node.value]
        for index, (key, _) in enumerate(node.value):
            if key.value in keys[:index]:
                problem = f"{key.value} is given twice; merge the two"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
        return super().construct_mapping(node, deep)


def read_yaml(path: Path) -> Any:
    """None if the file is missing or empty."""
    try:
        return yaml.load(path.read_bytes(), _Loader) if path.exists() else None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise UserError(f"{path.name} line {line}: {error.problem}. Check the layout.") from None
    except yaml.YAMLError:
        raise UserError(f"{path.name} is not plain text. Save it as UTF-8.") from None
