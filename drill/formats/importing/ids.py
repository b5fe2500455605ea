"""Ids for imported questions, which stay the same when the source is reordered."""

import hashlib
import json
import re
import unicodedata
from collections import Counter

from drill.formats.importing.drafts import Draft


def slugify(text: str, max_length: int = 48) -> str:
    """Join the words of `text` with hyphens, truncated at a word boundary, for an id or a tag."""
    joined = "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).lower()))
    truncated = joined[: max_length + 1].rpartition("-")[0] if len(joined) > max_length else joined
    return truncated or joined[:max_length]


def compute_short_hash(value: object) -> str:
    """Return six hexadecimal digits of the SHA-256 of `value` as canonical JSON."""
    text = unicodedata.normalize("NFC", json.dumps(value, sort_keys=True, ensure_ascii=False))
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:6]


def _derive_base_id(draft: Draft) -> str:
    """Derive an id from the name of `draft`, or else from its prompt."""
    prompt = draft.fields["prompt"]
    name = slugify(draft.name, 60)
    if not name:
        return f"{slugify(prompt, 32) or 'question'}-{compute_short_hash(prompt)}"
    is_truncated = len(name) < len(slugify(draft.name, 10_000))
    return f"{name}-{compute_short_hash(draft.name)}" if is_truncated else name


def generate_question_ids(drafts: list[Draft]) -> list[str]:
    """Return an id for each draft.

    Resolve collisions by prompt, then by all fields, then by a counter.
    """
    base_ids = [_derive_base_id(draft) for draft in drafts]
    prompts = [draft.fields["prompt"] for draft in drafts]
    base_counts = Counter(base_ids)
    prompt_counts = Counter(zip(base_ids, prompts, strict=True))
    copy_counts: Counter[str] = Counter()
    ids = []
    for base_id, prompt, draft in zip(base_ids, prompts, drafts, strict=True):
        if prompt_counts[base_id, prompt] > 1:
            name = f"{base_id}-{compute_short_hash(draft.fields)}"
        elif base_counts[base_id] > 1:
            name = f"{base_id}-{compute_short_hash(prompt)}"
        else:
            name = base_id
        copy_counts[name] += 1
        ids.append(format_numbered_id(name, copy_counts[name]))
    return ids


def format_numbered_id(name: str, number: int) -> str:
    """Append `number` to `name` unless it is 1, so that the first id stays stable."""
    return f"{name}-{number}" if number > 1 else name
