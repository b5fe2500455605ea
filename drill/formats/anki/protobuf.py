"""A minimal protobuf decoder for Anki's newer packages."""

from collections.abc import Iterator

_VARINT = 0
_LENGTH_DELIMITED = 2


def _read_varint(message: bytes, offset: int) -> tuple[int, int]:
    """Return the varint at `offset` in `message`, and the offset after it."""
    value = 0
    for shift in range(0, 70, 7):
        value |= (message[offset] & 0x7F) << shift
        offset += 1
        if message[offset - 1] < 0x80:
            break
    return value, offset


def iter_numbered_fields(message: bytes) -> Iterator[tuple[int, int | bytes]]:
    """Yield each field's number and value, until one is neither a varint nor length-delimited."""
    offset = 0
    while offset < len(message) and message[offset] & 7 in (_VARINT, _LENGTH_DELIMITED):
        key, offset = _read_varint(message, offset)
        value, offset = _read_varint(message, offset)
        if key & 7 == _VARINT:
            yield key >> 3, value
        else:
            yield key >> 3, message[offset : offset + value]
            offset += value


def iter_leading_bytes_fields(message: bytes) -> Iterator[bytes]:
    """Yield the length-delimited values in `message` that precede its first varint field."""
    for _, value in iter_numbered_fields(message):
        if isinstance(value, int):
            return
        yield value


def read_string_field(message: bytes, field_number: int) -> str:
    """Return the string field `field_number` of `message`, or "" if it is absent."""
    value = dict(iter_numbered_fields(message)).get(field_number)
    return value.decode() if isinstance(value, bytes) else ""
