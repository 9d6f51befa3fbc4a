"""What the bot has already said about each event, so that a replay says nothing twice."""

from triage.state import Record


class Journal:
    """The records of the bot's intact comments, by their cause and step."""

    def __init__(self) -> None:
        self._records: dict[tuple[str, str], Record] = {}

    def add(self, record: Record) -> None:
        self._records[record.cause, record.step] = record

    def find(self, cause: str, step: str) -> Record | None:
        return self._records.get((cause, step))
