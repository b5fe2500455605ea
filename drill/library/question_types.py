"""A lazy mapping from question id to type, in teaching order."""

from collections.abc import Iterator, Mapping
from itertools import chain

from drill.library.catalogue import BankEntry
from drill.library.shared_ids import find_bank_key


class QuestionTypes(Mapping[str, str]):
    """A mapping from question id to type.

    Each bank's table is built on first access, since a session reads few banks.
    """

    def __init__(self, banks: Mapping[str, BankEntry]) -> None:
        self._banks = banks
        self._tables: dict[str, dict[str, str]] = {}

    def __getitem__(self, question: str) -> str:
        name = find_bank_key(self._banks, question)
        if name not in self._tables:
            bank = self._banks[name]
            self._tables[name] = dict(zip(bank.ids, bank.types, strict=True))
        return self._tables[name][question]

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(bank.ids for bank in self._banks.values())

    def __len__(self) -> int:
        return sum(len(bank.ids) for bank in self._banks.values())
