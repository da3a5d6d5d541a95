"""What a user may set when training Ray and Craven's system."""

from msgspec import Struct

from biopassage.errors import UsageError


class PaperSettings(Struct, frozen=True, kw_only=True):
    """Of I, S and k, those left as None are tuned on the training articles."""

    least_chi_square: int | None = None
    """The paper's I."""
    least_sum: int | None = None
    """The paper's S."""
    least_matches: int | None = None
    """The paper's k."""
    least_documents: int = 10
    """A GO term needs this many documents, its descendants' included, for an Informative Term model."""
    least_gram_documents: int = 3
    """A gram must be in this many of them. χ² is unsound for rare grams: one paper's gene names would top it."""
    most_informative_terms: int = 500
    """For each GO term; this bounds the model's size and a query's clauses."""

    def __post_init__(self) -> None:
        for name in self.__struct_fields__:
            if (value := getattr(self, name)) is not None and value < 1:
                raise UsageError(f"{name} must be 1 or more, not {value}")
