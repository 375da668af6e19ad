"""What the lessons' notebooks use: questions, checks of code, and charts with alt text."""

import lazy_loader

# The names are listed in __init__.pyi. Each is imported when it is first used.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
