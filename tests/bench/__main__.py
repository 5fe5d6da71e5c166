import asyncio
import json
import tempfile
from pathlib import Path

import aiohttp
import click

from tests.bench import measures


async def measure(folder, quick):
    rounds = 30 if quick else 400
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
        return {
            **await measures.against_the_floor(http, folder / "floor", rounds),
            **await measures.beside_a_flood(http, folder, rounds),
            **await measures.with_a_long_log(http, folder, 5_000 if quick else 100_000, rounds, 2 if quick else 9),
            **await measures.many_tables(http, folder / "many", *((15, 1) if quick else (100, 6))),
        }


@click.command()
@click.option("--quick", is_flag=True, help="Fewer rounds, a shorter log and fewer tables.")
@click.option("--json", "as_json", is_flag=True)
def main(quick, as_json):
    with tempfile.TemporaryDirectory() as folder:
        figures = asyncio.run(measure(Path(folder), quick))
    click.echo(json.dumps(figures) if as_json else "\n".join(f"{name:<28}{value}" for name, value in figures.items()))


main()
