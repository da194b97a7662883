"""Which of a browser's voices speaks."""

import json

import pytest

SPEECH = """{
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    const speech = { getVoices: () => %s, speak: (said) => said.text && (window.speaker = said.voice.name) };
    Object.defineProperty(window, "speechSynthesis", { value: speech });
}"""
VOICES = {"Anna": "de-DE", "Albert": "en-US", "Daniel": "en-GB", "Samantha": "en-US"}


@pytest.mark.parametrize(
    ("defaults", "speaker"),
    [(list(VOICES), "Daniel"), (["Samantha"], "Samantha"), (["Anna"], "Daniel")],
    ids=["Safari calls every voice the default", "the system's own", "the system's is German"],
)
def test_the_voice_is_in_the_pages_language(page, visit, defaults, speaker):
    voices = [{"name": n, "lang": lang, "localService": True, "default": n in defaults} for n, lang in VOICES.items()]
    page.add_init_script(SPEECH % json.dumps(voices))
    turns = visit("/settings").get_by_role("switch", name="Turns")
    turns.uncheck()
    turns.check()
    assert page.evaluate("speaker") == speaker
