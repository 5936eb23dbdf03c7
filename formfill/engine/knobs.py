import json
import os
from typing import Any

K = json.loads(os.environ.get("KNOBS", "{}"))


def knob(name: str, default: Any) -> Any:
    return K.get(name, default)
