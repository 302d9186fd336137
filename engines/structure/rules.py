"""What a journal asks of a paper's keywords."""

from dataclasses import dataclass

from engines.errors import LecternError

NOT_IN_TITLE, FROM_VOCABULARY = "None in the title", "All from the vocabulary"


@dataclass(frozen=True)
class Rules:
    journal: str = ""  # its name, for the report
    fewest: int = 0
    most: int = 0  # 0 is no limit
    not_in_title: bool = False
    from_vocabulary: bool = False

    @property
    def number(self) -> str:
        """The rule on how many, in words. Empty if there is none."""
        noun = "keyword" if (self.most or self.fewest) == 1 else "keywords"
        if not self.most:
            return f"At least {self.fewest} {noun}" if self.fewest else ""
        if self.fewest == self.most:
            return f"Exactly {self.most} {noun}"
        return f"{self.fewest} to {self.most} {noun}" if self.fewest else f"At most {self.most} {noun}"

    def __str__(self) -> str:
        parts = self.journal, self.number, NOT_IN_TITLE * self.not_in_title, FROM_VOCABULARY * self.from_vocabulary
        return "; ".join(filter(None, parts)) or "none"

    def require_possible(self) -> None:
        if 0 < self.most < self.fewest:
            raise LecternError(f"No paper can have at least {self.fewest} keywords and at most {self.most}.")
