from tests.graphs.conftest import chat, draw, ocr_once

__all__ = ["chat", "draw", "ocr_once"]
