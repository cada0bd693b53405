"""Makes pictures of the real product: `python -m tests.pictures sheet|film|stills PATH`."""

import sys
import tempfile
from contextlib import closing
from pathlib import Path

from tests.harness import Cabinet
from tests.pictures import film, sheet, stills

MAKERS = {"sheet": sheet.make, "film": film.make, "stills": stills.make}

if len(sys.argv) != 3 or sys.argv[1] not in MAKERS:
    sys.exit(__doc__)
with tempfile.TemporaryDirectory() as folder, closing(Cabinet(Path(folder))) as cabinet:
    MAKERS[sys.argv[1]](cabinet, Path(sys.argv[2]))
