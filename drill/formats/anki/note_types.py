"""Anki's stock note types. A text export names them in the user's language, with no templates."""

import re
import unicodedata
from typing import Literal

# Word stems, over all the languages that Anki has been translated into.
_BASIC_NAME = re.compile(
    r"b[aáà][sz]|einfach|grund|grunn|põhi|oinarriz|bunús|osnov|elementari|alap|oddiy|podstaw|прост"
    r"|de bază|základ|perus|cơ bản|temel|sampu|βασικ|баз|основ|үндсэн|қарапайым|հիմնական|עיקרדיק"
    r"|בסיסי|ئاساس|أساسي|ମୌଳିକ|พื้นฐาน|基本|问答|기본"
)
_REVERSED_NAME = re.compile(
    r"reverse|[(（].*(?:omgekeer|inver[st]|baglæns|umgekehrt|ambaŭ|alderantz|deux sens|malairt"
    r"|obr[aá][tc]|obrnjen|dos senses|convèrsa|mindkét|teskari|odwrot|обратн|întors|käänteinen"
    r"|omvän|ngược|ters kart|αντεστραμμ|адваротн|обърнат|зворотн|кері|հետադարձ|קערט|הופכי|ئۆرۈل"
    r"|معكوس|ଓଲଟା|กลับด้าน|反転|翻转|反向)"
)
_OPTIONAL_NAME = re.compile(
    r"op[tczţț]ion|valgfri|wahlweise|unu aŭ|aukerako|rogha|po volji|facultativ|egyik|ixtiyoriy"
    r"|opcjonal|выбор|voliteľ|volitel|izbirno|valinnainen|valbar|tùy chọn|seçimli|επιλογή|неабавяз"
    r"|избор|необов|қосымша|ընտրության|ברירה|אופציונלי|تاللاش|اختياري|ବୈକଲ୍ପିକ|任意|可选|選擇性"
    r"|opsioneel"
)

NoteTypeKind = Literal["basic", "reversed", "optionally reversed", "custom"]


def classify_note_type(note_type: str) -> NoteTypeKind:
    """Return the stock kind that the localised name `note_type` denotes, or "custom"."""
    name = unicodedata.normalize("NFC", note_type).casefold()
    if _REVERSED_NAME.search(name):
        return "optionally reversed" if _OPTIONAL_NAME.search(name) else "reversed"
    return "basic" if not name or _BASIC_NAME.match(name) else "custom"
