"""Builds the package, compiling each module that has a sibling .pxd where a C compiler is at hand."""

import os
import platform
import runpy
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

# Modules of integer constants. Their .pxd is generated, so that C sees the same numbers as literals.
CONSTANTS = [
    Path("ilp/engine", name) for name in ("op.py", "tag.py", "layout.py", "known.py", "builtins/forms.py")
]
SHIM = Path("ilp/native.py")
# No fused multiply-add, so that floats agree with the uncompiled run. NumPy itself needs x86's popcnt.
FLAGS = ["-O2", "-g0", "-fwrapv", "-ffp-contract=off", *["-mpopcnt"] * (platform.machine() == "x86_64")]

DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "infer_types": True,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "binding": False,
    "auto_pickle": False,
}


def declare_constants(module: Path) -> None:
    """Write the .pxd that declares a module's upper-case integers as C constants."""
    lines = [
        f'    const long long {name} "({value}LL)"\n'
        for name, value in runpy.run_path(str(module)).items()
        if name.isupper() and isinstance(value, int)
    ]
    text = "cdef extern from *:\n" + "".join(lines)
    target = module.with_suffix(".pxd")
    if not target.exists() or target.read_text() != text:
        target.write_text(text)


def extensions() -> list[Extension]:
    """List the hot modules."""
    sources = {path.with_suffix(".py") for path in Path("ilp").rglob("*.pxd")} - {SHIM, *CONSTANTS}
    return [Extension(".".join(path.with_suffix("").parts), [path.as_posix()]) for path in sorted(sources)]


class BuildAllOrNone(build_ext):
    """Compiled modules call each other at the C level, so either all are installed or none is."""

    def build_extensions(self) -> None:
        try:
            self.check_compiler()
            self.translate()
            self.parallel = self.parallel or os.process_cpu_count()
            super().build_extensions()
        except (BaseError, CCompilerError) as error:
            if os.environ.get("ILP_REQUIRE_COMPILED"):
                raise
            self.warn(f"installing without compiled modules, some 100 times slower: {error}")
            for extension in self.extensions:
                Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []

    def check_compiler(self) -> None:
        """Fail now, rather than after a minute of translating, if C for this Python cannot be compiled."""
        source = Path(self.build_temp, "check.c")
        source.parent.mkdir(parents=True, exist_ok=True)
        source.write_text("#include <Python.h>\ntypedef char has_64_bits[sizeof(void *) == 8 ? 1 : -1];\n")
        self.compiler.compile([str(source)], output_dir=self.build_temp)

    def translate(self) -> None:
        """Turn each module's source into C."""
        sys.path.insert(0, "")  # one module of constants imports another
        for module in CONSTANTS:
            declare_constants(module)
        workers = os.process_cpu_count()
        translated = cythonize(
            self.extensions, build_dir="build/c", compiler_directives=DIRECTIVES, nthreads=workers, quiet=True
        )
        for extension, result in zip(self.extensions, translated, strict=True):
            extension.sources = result.sources
            if self.compiler.compiler_type != "msvc":
                extension.extra_compile_args = FLAGS


if __name__ == "__main__":  # the processes that translate may import this script
    setup(
        packages=[*find_packages(include=["ilp", "ilp.*"]), "ilp.grammar", "ilp.kb", "ilp.kb.library"],
        package_dir={"ilp": "ilp", "ilp.grammar": "grammar", "ilp.kb": "kb"},
        ext_modules=extensions(),
        cmdclass={"build_ext": BuildAllOrNone},
    )
