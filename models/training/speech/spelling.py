"""How texts are pronounced, by eSpeak NG."""

import re
import subprocess
from collections.abc import Sequence

from models.phones import phones_of


def pronounced(texts: Sequence[str], language: str) -> list[list[int]]:
    lines = [" ".join(re.findall(r"[\w']+", text.replace("’", "'").lower())) for text in texts]
    is_english = language.startswith("en")
    script = "".join(f"{line}\n" for line in lines)
    script = re.sub(r"\buno\b", "oono", script) if is_english else script
    command = ["espeak-ng", "-q", "--ipa", "-v", language]
    said = subprocess.check_output(command, input=script, text=True).splitlines()
    said = [re.sub(r"\(.*?\)", "", sounds) for sounds in said]  # its notes of a change of language
    if is_english:  # there, the tap and the stop are the t of "butter" and "button"
        said = [re.sub("[ɾʔ]", "t", sounds).replace("ɚɹ", "ɚ") for sounds in said]
    return [phones_of(sounds) for sounds, _ in zip(said, texts, strict=True)]
