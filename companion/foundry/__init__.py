"""Getting the Foundry module to where Foundry finds it."""

from companion.foundry.installing import install_module, installed_modules
from companion.foundry.packing import module_folder, module_zip

__all__ = ["install_module", "installed_modules", "module_folder", "module_zip"]
