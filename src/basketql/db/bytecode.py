"""What is slow to build and the same in every run is kept where and when Python keeps compiled modules."""

from importlib.util import cache_from_source
from pathlib import Path

FOLDER = Path(cache_from_source(__file__)).parent
