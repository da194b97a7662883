"""The shipped ONNX files. MODEL_CARD.md describes them."""
