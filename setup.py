"""What pyproject.toml cannot say: which folders go inside zxbas, and what ZXBAS_COMPILE=1 does."""

import os
import shutil
from pathlib import Path

from setuptools import Distribution, Extension, find_packages, setup

INSIDE = ["display", "interpreter", "programs"]

# What runs for every statement. The history that calls these stays in Python, which notices Ctrl+C.
COMPILED = [
    "display/screen/display_file.py",
    "display/screen/layout.py",
    "display/screen/pen.py",
    "interpreter/channels/*.py",
    "interpreter/engine/idle_loops.py",
    "interpreter/engine/inner_loop.py",
    "interpreter/engine/loop.py",
    "interpreter/engine/machine.py",
    "interpreter/engine/scripted_keys.py",
    "interpreter/graphics/*.py",
    "interpreter/hardware/*.py",
    "interpreter/nodes/*.py",
    "interpreter/numbers/*.py",
    "interpreter/rom/choice.py",
    "interpreter/rom/hand_over.py",
    "interpreter/rom/traps/ports.py",
    "interpreter/runtime/*.py",
    "interpreter/state/*.py",
    "interpreter/syntax/parser.py",
    "interpreter/syntax/scanner.py",
    "interpreter/syntax/static_cost.py",
    "interpreter/tape/*.py",
]
NOT_COMPILED = ["__init__.py"]


def packages() -> list[str]:
    # The links in zxbas/ are for the linters, and a Windows checkout may not have them.
    inside = find_packages(include=[f"{name}*" for name in INSIDE])
    return sorted({*find_packages(include=["zxbas*"]), *(f"zxbas.{name}" for name in inside)})


def extensions() -> list[Extension]:
    from mypyc.build import mypycify  # noqa: PLC0415 (only installed for this)

    # mypy names a module by its path, so it is given the folders as they are installed.
    package = Path("build/sources/zxbas")
    shutil.rmtree(package, ignore_errors=True)
    for name in INSIDE:
        shutil.copytree(name, package / name)
    (package / "__init__.py").touch()
    files = sorted(path for pattern in COMPILED for path in package.glob(pattern))
    return mypycify(
        ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]
        + [str(path) for path in files if path.name not in NOT_COMPILED],
        group_name="zxbas.interpreter",
        debug_level="0",
    )


class Compiled(Distribution):
    def run_commands(self) -> None:
        self.ext_modules = extensions()  # not before the installer has fetched mypy
        super().run_commands()


if os.environ.get("ZXBAS_COMPILE") == "1":
    setup(packages=packages(), setup_requires=["mypy>=1.18", "lark"], distclass=Compiled)
else:
    setup(packages=packages())
