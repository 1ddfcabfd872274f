"""The site's own settings, with a data folder that lasts for one test run."""

import os
import tempfile

_data_dir = tempfile.TemporaryDirectory(prefix="ono-tests-")
for _name in [name for name in os.environ if name.startswith("ONO_")]:
    del os.environ[_name]
os.environ["ONO_DATA_DIR"] = _data_dir.name

from ono_site.settings import *  # noqa: E402, F403
