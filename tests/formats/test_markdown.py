import pytest

from tests.formats.samples import extract_cards, import_sample

DECK = "Q: If x is 2, 4 or 6, what is its mean?\nA: 4\n\nQ: Define the range.\nA: Largest, less smallest\n"
CARDS = [
    ("If x is 2, 4 or 6, what is its mean?", "4"),
    ("Define the range.", "Largest, less smallest"),
]


@pytest.mark.parametrize("name", ["a.md", "a.txt"])
@pytest.mark.parametrize(
    "text",
    [
        DECK,
        "\ufeff" + DECK.replace("\n", "\r\n"),
        DECK.replace("\n\n", "\n"),
        DECK.replace("\n\n", "\n\n---\n\n"),
        DECK.replace("Q:", "**Q:**").replace("A:", "**A**:"),
        DECK.replace("Q:", "Question:").replace("A: ", "Answer:\n"),
        DECK.replace("Q:", "- Q:").replace("A:", "  A:"),
        f'---\nname = "Stats"\n---\n# Week 1\n\n{DECK}<!--\nQ: Old?\nA: Yes\n-->\n',
    ],
)
def test_decks_as_people_write_them(name, text):
    bank = import_sample(name, text)
    assert (extract_cards(bank), bank.notes) == (CARDS, [])


def test_headings_are_tags_and_other_text_is_noted():
    bank = import_sample(
        "a.md", "# Stats\nRead first.\n## Centre\nQ: a?\nA: b\n## Spread\nQ: c?\nA: d\n"
    )
    assert "tags: [stats, centre]" in bank.text
    assert "tags: [stats, spread]" in bank.text
    assert bank.notes == ["line 2: `Read first.` is on no card, and is skipped."]


def test_a_code_block_holds_no_card_or_heading():
    bank = import_sample("a.md", "Q: What prints?\n```\n# note\nQ: x\nA: y\n```\nA: Nothing\n")
    [(prompt, answer)] = extract_cards(bank)
    assert "# note\nQ: x\nA: y" in prompt
    assert answer == "Nothing"


def test_each_deletion_is_a_card_of_one_group():
    bank = import_sample("a.md", "C: [Power] is $E[X]$ or `x[0]` less [beta].\n")
    assert [prompt for prompt, _ in extract_cards(bank)] == [
        "[…] is E[X] or x[0] less beta.",
        "Power is E[X] or x[0] less […].",
    ]
    assert bank.text.count("group: note-") == 2


def test_a_placeholder_stays_text():
    assert (
        extract_cards(import_sample("a.md", "Q: Is {{ 1 + 1 }} run?\nA: No\n"))[0][0]
        == "Is {{ 1 + 1 }} run?"
    )


@pytest.mark.parametrize(
    ("card", "reason"),
    [
        ("Q: Lonely?\n", "has no answer"),
        ("Q: One?\nA: x\nTwo?\nA: y\n", "more than one `A:`"),
        ("Q: Best?\nA: mean\nB: median\nC: mode\n", "look like choices"),
        ("Q: Code?\nA:\n```\nx\n", "never closed"),
    ],
)
def test_a_malformed_card_is_left_out(card, reason):
    bank = import_sample("a.md", f"{DECK}\n{card}")
    assert extract_cards(bank) == CARDS
    assert bank.notes[0].startswith("line 7: left out")
    assert reason in bank.notes[0]
