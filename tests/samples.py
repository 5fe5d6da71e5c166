"""Input files for the tests."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "tests/importing/samples"
# The 5e-database's 5e-SRD-Monsters.json is not ours to ship. Each test of it has a twin on monsters.json.
SRD = Path(os.environ.get("STANDFAST_SRD_MONSTERS", ROOT.parent / "shared/data/5e-SRD-Monsters.json"))
needs_srd = pytest.mark.skipif(not SRD.exists(), reason="Set STANDFAST_SRD_MONSTERS to the 5e-database's monster file.")
