"""Commands for the Foundry module."""

from pathlib import Path

import click

from companion.cli import options
from companion.foundry import install_module, module_zip


@click.group()
def module() -> None:
    """Install or pack the Foundry VTT module."""


@module.command()
@options.foundry_data
def install(foundry_data: Path | None) -> None:
    """Copy the module into Foundry's data folder."""
    click.echo(f"Installed in {install_module(foundry_data)}.")
    click.echo("Restart Foundry, and switch Standfast on under Manage Modules in your world.")


@module.command("zip")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def pack(file: Path) -> None:
    """Pack the module, to upload to a hosted game."""
    with options.using_file(file, "written"):
        file.write_bytes(module_zip())
    click.echo(f"Wrote {file}. Upload it to your host, or unpack it into Data/modules/standfast.")
