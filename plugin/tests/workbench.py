"""An Eclipse with the update site installed, CDT, and stand-ins for what ST adds to those."""

from __future__ import annotations

import os
import shlex
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cdt
from bundles import VM, compile_java, manifest, stage
from limited import run

from firmware import ENVIRONMENT, ROOT

OLDEST = "4.30"
RELEASE = os.environ.get("ECLIPSE") or OLDEST
JAVA = Path(os.environ["JAVA_HOME"], "bin", "java") if os.environ.get("JAVA_HOME") else "java"
ST_BUILD = "com.st.stm32cube.ide.mcu.gnu.managedbuild"
ST_TOOLS = "plugins/com.st.stm32cube.ide.mcu.externaltools.{}.linux64_1.0.0/tools/bin"
PATH_WITHOUT_CCACHE = ":".join(name for name in os.get_exec_path() if Path(name).name != "ccache")

# Only ST's GCC knows this flag.
WITHOUT_ST_FLAG = """for word; do
  shift
  [ "$word" = -fcyclomatic-complexity ] || set -- "$@" "$word"
done
"""

# No welcome page or prompt to close, no indexer to slow the tests, and no change to the desktop.
PREFERENCES = """
org.eclipse.cdt.core/indexer/indexerId=org.eclipse.cdt.core.nullindexer
org.eclipse.core.resources/missingEncodingMarkerSeverity=-1
org.eclipse.debug.ui/org.eclipse.debug.ui.switch_perspective_on_suspend=never
org.eclipse.ui.ide/EXIT_PROMPT_ON_CLOSE_LAST_WINDOW=false
org.eclipse.ui/showIntro=false
org.eclipse.urischeme/skipAutoRegistration=true
"""


def made(target: str) -> Path:
    run(["make", "-s", target], cwd=ROOT)
    return ROOT / target


def product(release: str) -> Path:
    folder = made(f"build/eclipse-{release}.stamp").with_suffix("")
    return folder / "products/workbench/linux/gtk/x86_64"


@dataclass(frozen=True)
class Workbench:
    home: Path

    @staticmethod
    def clean(home: Path) -> Workbench:
        shutil.copytree(product(RELEASE), home)
        return Workbench(home)

    def install(self, site: Path) -> None:
        director = ["-application", "org.eclipse.equinox.p2.director"]
        director += ["-repository", f"jar:{site.as_uri()}!/"]
        command = self.command([], [*director, "-installIU", "dev.kage.ide.feature.group"])
        run(command)

    def add_cdt_and_tests(self) -> None:
        platform = sorted(self.home.glob("plugins/*.jar"))
        bundles = cdt.bundles(sorted(product(OLDEST).glob("plugins/*.jar")))
        tests = self.home / "tests"
        core = next(self.home.glob("plugins/dev.kage.ide.core*"))
        libraries = [*platform, *bundles, core, core / "payload" / "kage.jar"]
        sources = stage(Path(__file__).with_name("bundle"), tests)
        compile_java(sources, tests, libraries, "-17")
        extensions = tests / "plugin.xml"
        extensions.write_text(extensions.read_text().replace("@ST@", ST_BUILD))

        listing = self.home / "configuration/org.eclipse.equinox.simpleconfigurator/bundles.info"
        with listing.open("a") as file:
            for bundle in [*bundles, tests]:
                headers = manifest(bundle)
                name = headers["Bundle-SymbolicName"].split(";")[0]
                file.write(f"{name},{headers['Bundle-Version']},{bundle.as_uri()}/,4,false\n")

    def add_st_tools(self) -> None:
        """Each gives ccache a whole path. A search of the PATH would find the stand-in again."""
        for package, name, compiler, preamble in [
            ("gnu-tools-for-stm32", "arm-none-eabi-gcc", "arm-none-eabi-gcc", WITHOUT_ST_FLAG),
            ("llvm", "starm-clang", "clang-19", ""),
        ]:
            real = shutil.which(compiler, path=PATH_WITHOUT_CCACHE)
            assert real and Path(real).resolve().name != "ccache", f"{compiler} is {real}"
            program = self.home / ST_TOOLS.format(package) / name
            program.parent.mkdir(parents=True)
            program.write_text(f'#!/bin/sh\n{preamble}exec ccache {shlex.quote(real)} "$@"\n')
            program.chmod(0o755)

    def run(self, workspace: Path, **properties: object) -> str:
        """Starts the IDE on a virtual display, and returns what it printed before it closed."""
        preferences = self.home / "preferences.ini"
        preferences.write_text(PREFERENCES)
        command = self.command(
            [f"-Dkage.{key}={value}" for key, value in properties.items()],
            ["-data", workspace, "-consoleLog", "-pluginCustomization", preferences],
        )
        # As CubeIDE does for a build.
        path = f"{self.home / ST_TOOLS.format('gnu-tools-for-stm32')}:{PATH_WITHOUT_CCACHE}"
        display = ["xvfb-run", "-a", "-s", "-screen 0 1280x900x24"]
        environment = {**ENVIRONMENT, "PATH": path, "LC_ALL": "C.UTF-8", "NO_AT_BRIDGE": "1"}
        # Markers need objects that name this project's folder, and no other's.
        del environment["CCACHE_NOHASHDIR"]
        return run([*display, *command], env=environment)

    def command(self, properties: list[str], arguments: Sequence[str | Path]) -> list[str | Path]:
        launcher = next(self.home.glob("plugins/org.eclipse.equinox.launcher_*.jar"))
        return [JAVA, *VM, *properties, "-jar", launcher, "-nosplash", *arguments]
