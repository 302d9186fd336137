"""How a result was made, so that it can be reported and repeated."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Provenance:
    method: str
    settings: Mapping[str, object]  # the seed among them, where chance plays a part
    versions: Mapping[str, str]

    def __str__(self) -> str:
        details = [f"{name} {value}" for name, value in [*self.settings.items(), *self.versions.items()]]
        return f"{self.method} ({', '.join(details)})"
