import json
import shutil
from pathlib import Path

from tests.v1.replay import player_of

HERE = Path(__file__).parent
# Sentences may be reworded, and a release has its own number, port and features.
FREE_TO_CHANGE = ("message", "release", "url", "other_urls", "qr", "features")


def as_version_1(actual, recorded):
    """`actual` without the fields that were added since, which is all that a later release may do."""
    if isinstance(actual, dict) and isinstance(recorded, dict):
        kept = (name for name in recorded if name in actual)
        return {
            name: recorded[name] if name in FREE_TO_CHANGE else as_version_1(actual[name], recorded[name])
            for name in kept
        }
    if isinstance(actual, list) and isinstance(recorded, list) and len(actual) == len(recorded):
        return list(map(as_version_1, actual, recorded))
    return actual


async def replay(name, folder):
    async with player_of(folder) as play:
        for step in map(json.loads, (HERE / name).read_text(encoding="utf-8").splitlines()):
            assert as_version_1(await play(step), step["got"]) == step["got"], step.get("send")


async def test_a_version_1_client_gets_the_same_answers(tmp_path):
    await replay("transcript.jsonl", tmp_path)


async def test_a_version_1_database_opens_whole_and_play_goes_on(tmp_path):
    shutil.copy(HERE / "standfast.db", tmp_path)
    await replay("reopened.jsonl", tmp_path)
