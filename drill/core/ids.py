"""The full ids of questions and lessons, which are written `bank/id`."""


def get_bank_id(full_id: str) -> str:
    """Return the part of `full_id` before its slash."""
    return full_id.partition("/")[0]
