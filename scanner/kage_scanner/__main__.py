"""The command line. Exit status: 0 if the image has no errors, else 1; 2 for wrong usage."""

from __future__ import annotations

import argparse
import gc
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from .errors import UnusableInputError
from .findings import Severity
from .output import json_report, sarif, text
from .scan import scan


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="kage_scanner", description="Proves that a firmware image keeps Kage's guarantees."
    )
    parser.add_argument("image", type=Path, metavar="ELF")
    parser.add_argument("--format", choices=("text", "json", "sarif"), default="text")
    parser.add_argument("--sarif", type=Path, metavar="FILE", help="also write SARIF to FILE")
    parser.add_argument("--quiet", action="store_true", help="print only errors and warnings")
    parser.add_argument("--name", type=Path, metavar="ELF", help="what findings call the image")
    options = parser.parse_args(arguments)
    name = options.name or options.image
    try:
        result = scan(options.image)
        result = replace(result, image=replace(result.image, path=name))
        if options.sarif:
            options.sarif.write_text(sarif.render(result), encoding="utf-8")
    except UnusableInputError as error:
        print(f"{name}: error: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        print(f"{error.filename}: error: {error.strerror}", file=sys.stderr)
        return 1
    if options.format == "text":
        sys.stdout.write(text.render(result, quiet=options.quiet))
    else:
        sys.stdout.write({"json": json_report, "sarif": sarif}[options.format].render(result))
    return 1 if result.count(Severity.ERROR) else 0


if __name__ == "__main__":
    # A scan frees almost nothing before it ends, so collecting cycles only costs time.
    gc.disable()
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    sys.exit(main())
