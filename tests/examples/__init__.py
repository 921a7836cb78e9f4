"""A valid call of every operation, for the access matrix.

Each module here has `EXAMPLES`, which maps an operation's name to a function. That function is given a key bound to
the user `ana`, stores what the call needs with `MARKER` in its text, and returns the call's arguments.
"""

import importlib
import pkgutil

MARKER = "zanzibar"


def all_examples():
    modules = [importlib.import_module(f"{__name__}.{one.name}") for one in pkgutil.iter_modules(__path__)]
    return {name: example for module in modules for name, example in module.EXAMPLES.items()}


def private_note(owner, subject="passport"):
    return owner.remember(content=f"My {subject} is in the {MARKER} drawer.", title=MARKER, tags=[MARKER])
