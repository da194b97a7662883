"""The running table behind `unoref serve`."""

from pathlib import Path

import platformdirs


def data_folder() -> Path:
    return platformdirs.user_data_path("unoref", appauthor=False)
