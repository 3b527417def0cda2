"""A coach for RoboCup Small Size League robots.

`__init__.pyi` lists all that a user's strategy or script needs. Each name loads on first use, so
that the window's and the radio's processes start quickly.
"""

import sys

import lazy_loader

from coach.shared_names import SharedNames

sys.meta_path.append(SharedNames("drivers", "tools"))
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
