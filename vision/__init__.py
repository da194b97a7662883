"""Frames in, settled views out. Knows no rules."""

import os

# OpenCV and FFmpeg print pages about a bad file or a missing camera, where we have one line that says what to do.
os.environ.setdefault("OPENCV_LOG_LEVEL", "SILENT")
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
