"""Reading YAML that people edit by hand. Every complaint names a line and what to do.

Every scalar stays text, so that the class `no` is not False, nor the id `007` a number.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from autograder.errors import UserError

MAX_NESTING = 5
PASTED_SPACE = "\N{NO-BREAK SPACE}".encode()  # as from a web page; YAML takes it for a letter

Place = tuple[str | int, ...]  # the keys and positions that lead to a value


@dataclass
class YamlFile:
    path: Path
    lines: dict[Place, int] = field(default_factory=dict)

    def error(self, place: Place, problem: object) -> UserError:
        while place and place not in self.lines:
            place = place[:-1]
        return self.error_on_line(self.lines.get(place, 1), problem)

    def error_on_line(self, line: int, problem: object) -> UserError:
        return UserError(f"{self.path}, line {line}: {problem}")

    def content(self) -> bytes:
        return self.path.read_bytes().replace(PASTED_SPACE, b" ")

    def load(self, max_bytes: int, sections: Collection[Place] = ((),)) -> Any:
        """Texts in lists and dicts, or None for an empty file.

        The keys of `sections` are names of settings, so `Late penalty` is read as `late_penalty`.
        """
        if self.path.stat().st_size > max_bytes:
            raise UserError(f"{self.path} is larger than the limit of {max_bytes:,} bytes.")
        content = self.content()
        try:
            self._require_small_tree(content)
            root = yaml.compose(content, yaml.BaseLoader)
        except yaml.MarkedYAMLError as error:
            raise self._explained_syntax(error) from None
        except yaml.YAMLError:
            raise UserError(f"{self.path} is not plain text. Save it as UTF-8.") from None
        return root and self._value(root, (), sections)

    def _require_small_tree(self, content: bytes) -> None:
        """Deep nesting would overflow the stack, and aliases of lists multiply without bound."""
        depth, texts = 0, set()
        for event in yaml.parse(content, yaml.BaseLoader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if isinstance(event, yaml.ScalarEvent):
                texts.add(event.anchor)
            is_bad_alias = isinstance(event, yaml.AliasEvent) and event.anchor not in texts
            if depth > MAX_NESTING or is_bad_alias:
                raise self.error_on_line(
                    event.start_mark.line + 1 if event.start_mark else 1,
                    f"the file may nest {MAX_NESTING} deep, and can't use aliases for more than "
                    "one value. Put quotes around text that starts with `*`.",
                )

    def _explained_syntax(self, error: yaml.MarkedYAMLError) -> UserError:
        # An open bracket or a missing colon is noticed some lines after the slip.
        noticed_late = "flow" in str(error.context) or "':'" in str(error.problem)
        mark = error.context_mark if noticed_late else error.problem_mark
        return self.error_on_line(
            mark.line + 1 if mark else 1,
            f"{error.problem}. Write `setting: value`, indent with spaces, close each bracket, "
            "and put quotes around text that holds `: ` or starts with a sign.",
        )

    def _value(self, node: yaml.Node, place: Place, sections: Collection[Place]) -> Any:
        if isinstance(node, yaml.ScalarNode):
            return node.value.strip()
        if isinstance(node, yaml.SequenceNode):
            items = dict(enumerate(node.value))
            self.lines |= {(*place, at): item.start_mark.line + 1 for at, item in items.items()}
            return [self._value(item, (*place, at), sections) for at, item in items.items()]
        values = {}
        for key, value in node.value:
            name, line = str(key.value), key.start_mark.line + 1
            name = re.sub("[ -]", "_", name.lower()) if place in sections else name
            if earlier := self.lines.get((*place, name)):
                raise self.error_on_line(line, f"`{name}` is also on line {earlier}. Keep one.")
            self.lines[*place, name] = line
            values[name] = self._value(value, (*place, name), sections)
        return values
