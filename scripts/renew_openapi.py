from pathlib import Path

from app.api.openapi.document import document_text
from domain.registry import SHELF

Path("openapi/openapi.json").write_bytes(document_text(SHELF))
