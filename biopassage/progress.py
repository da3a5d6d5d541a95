"""How long-running work reports to whoever started it."""


class Progress:
    """Hears about progress and warnings. This base ignores both; the command line subclasses it."""

    def begin(self, task: str, total: float | None = None) -> None:
        """Start the next stage of the work; `total` is its size, where that is known."""

    def advance(self, amount: float = 1, detail: str = "") -> None:
        """Count `amount` of the current stage as done."""

    def warn(self, message: str) -> None:
        """Pass on something that the user should know, but that stops nothing."""


SILENT = Progress()
