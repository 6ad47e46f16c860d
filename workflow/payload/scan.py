"""Runs scanner.zip, with the libraries that Kage ships in wheels/.

All are unpacked into the user's cache, where Python compiles them once for every project.
"""

import os
import runpy
import sys

HERE = os.path.dirname(os.path.abspath(__file__))


def stop(message: str) -> None:
    sys.exit("kage: error: " + message)


def wheels() -> "list[str]":
    """Capstone is native code. On a machine that no wheel fits, the user's own has to serve."""
    if sys.platform == "win32":
        platform = "win-amd64" if "AMD64" in sys.version else "win-other"
    else:
        platform = sys.platform + "-" + os.uname().machine
    paths = [
        os.path.join(HERE, "wheels", n + ".whl") for n in ("pyelftools", "capstone-" + platform)
    ]
    return [path for path in paths if os.path.exists(path)]


def main() -> None:
    if sys.version_info < (3, 9):  # noqa: UP036
        stop(sys.executable + " is too old for the scanner. Install Python 3.9 or later.")
    sys.dont_write_bytecode = True  # not into the user's project
    import cache

    sys.dont_write_bytecode = False
    archives = [os.path.join(HERE, "scanner.zip"), *wheels()]
    sys.path[1:1] = [str(cache.unpacked(archive)) for archive in archives]
    try:
        import capstone  # noqa: F401
    except ImportError:
        stop(
            "Kage ships no capstone that fits this Python. Install one with: "
            + " ".join(
                [sys.executable, "-m pip install -r", os.path.join(HERE, "requirements.txt")]
            )
        )
    runpy.run_module("kage_scanner", run_name="__main__", alter_sys=True)


main()
