"""What an indexing run did."""

from dataclasses import dataclass, field

from biopassage.errors import InputError


@dataclass
class IndexSummary:
    added: int = 0
    replaced: int = 0
    unchanged: int = 0
    duplicates: int = 0
    """Further copies, or lesser versions, of articles that the index has."""
    failures: list[InputError] = field(default_factory=list)
    """What could not be read. All else was indexed."""
    notices: list[str] = field(default_factory=list)
    """What was passed over without being a fault, such as images in a folder of articles."""

    def __str__(self) -> str:
        """
        >>> print(IndexSummary(added=1200, unchanged=3))
        Articles: 1,200 added, 0 replaced, 3 unchanged
        """
        counts = {"added": self.added, "replaced": self.replaced, "unchanged": self.unchanged}
        rare = {"already stored from another source": self.duplicates, "unreadable": len(self.failures)}
        counts |= {outcome: count for outcome, count in rare.items() if count}
        return "Articles: " + ", ".join(f"{count:,} {outcome}" for outcome, count in counts.items())
