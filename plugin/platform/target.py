"""Prints the target definition of one Eclipse release, from its checksums.sha256.

That file lists the release's bundles by their paths in a Maven repository, so the build needs no p2
repository, and checks each jar against it.
"""

from __future__ import annotations

import sys
from pathlib import Path, PurePosixPath

# Jars that have no OSGi manifest: the name and the packages under which Eclipse expects each.
WRAPPED = {
    "batik-constants": ("org.apache.batik.constants", "org.apache.batik.*"),
    "batik-css": ("org.apache.batik.css", "org.apache.batik.*"),
    "batik-i18n": ("org.apache.batik.i18n", "org.apache.batik.*"),
    "batik-util": ("org.apache.batik.util", "org.apache.batik.*"),
    "jdom": ("org.jdom", "org.jdom.*"),
    "jsp-api": ("javax.servlet.jsp", "javax.*"),
    "servlet-api": ("javax.servlet", "javax.*"),
    "xml-apis-ext": ("org.w3c.css.sac", "org.w3c.*;version=1.3.0"),
}


def dependency(jar: PurePosixPath) -> str:
    *group, artifact, version, _ = jar.parts
    return (
        f"<dependency><groupId>{'.'.join(group)}</groupId><artifactId>{artifact}</artifactId>"
        f"<version>{version}</version><type>jar</type></dependency>\n"
    )


def location(dependencies: str, instructions: str = "") -> str:
    return (
        '<location type="Maven" includeDependencyDepth="none" includeSource="false"'
        f' missingManifest="{"generate" if instructions else "error"}">\n'
        f"<dependencies>\n{dependencies}</dependencies>{instructions}</location>\n"
    )


def manifest(name: str, packages: str) -> str:
    return f"""<instructions>
Bundle-SymbolicName: {name}
Bundle-Version: ${{version_cleanup;${{mvnVersion}}}}
Export-Package: {packages};-noimport:=true
Import-Package: *;resolution:=optional
-fixupmessages: *default package*
</instructions>"""


def target(checksums: Path) -> str:
    bundles, wrapped = "", ""
    for jar in map(PurePosixPath, checksums.read_text().split()[1::2]):
        if wrapping := WRAPPED.get(jar.parts[-3]):
            wrapped += location(dependency(jar), manifest(*wrapping))
        else:
            bundles += dependency(jar)
    return f'<target name="eclipse"><locations>\n{location(bundles)}{wrapped}</locations></target>'


if __name__ == "__main__":
    print(target(Path(sys.argv[1])))
