"""Loading a kernel's source, which its compiled form would otherwise hide."""

import importlib
import importlib.util
from pathlib import Path


def plain(name):
    built = Path(importlib.import_module(name).__file__)
    source = built.with_name(name.rpartition(".")[2] + ".py")
    spec = importlib.util.spec_from_file_location(f"{name}_plain", source)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
