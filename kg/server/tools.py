"""Java, Neo4j and Neo4j Browser: the machine's where they fit, else installed into the user's cache."""

import logging
import os
import re
import shutil
import ssl
import subprocess
from pathlib import Path
from tempfile import NamedTemporaryFile

from cypher.errors import SetupError
from loaders.support.cache import cached

log = logging.getLogger(__name__)

NEO4J = "5.26.30"
BROWSER = "5.24.0"
JAVAS = ("17", "21")
DEPENDENCY_PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:2.8"


def java() -> Path:
    """A `java` of a version that Neo4j supports."""
    home = os.environ.get("JAVA_HOME")
    for program in (home and shutil.which("java", path=Path(home, "bin")), shutil.which("java")):
        if program and _java_property(program, "java.specification.version") in JAVAS:
            return Path(program)
    return _from_conda_forge("java")


def neo4j_jars() -> Path:
    """The folder of the server's and the admin tool's jars."""

    def make(folder: Path) -> None:
        log.info("Downloading Neo4j %s with Maven (125 MB, once)", NEO4J)
        shutil.copyfile(Path(__file__).with_name("pom.xml"), folder / "pom.xml")
        options = [f"-Dneo4j.version={NEO4J}", "-DincludeScope=runtime", "-Dmdep.prependGroupId=true"]
        _maven("copy-dependencies", options, folder)

    return cached(f"neo4j-{NEO4J}", make)


def browser_jars() -> Path | None:
    """The folder of Neo4j Browser's jar, if it can be had."""

    def make(folder: Path) -> None:
        log.info("Downloading Neo4j Browser %s (15 MB, once)", BROWSER)
        _maven("copy", [f"-Dartifact=org.neo4j.client:neo4j-browser:{BROWSER}"], folder)

    try:
        return cached(f"neo4j-browser-{BROWSER}", make)
    except SetupError as error:
        log.warning("Going on without Neo4j Browser. %s", error)
        return None


def _java_property(java: str | Path, name: str) -> str:
    report = subprocess.run([java, "-XshowSettings:properties", "-version"], capture_output=True).stderr
    setting = re.search(rf"{re.escape(name)} = (.*)", os.fsdecode(report))
    return setting[1].strip() if setting else ""


def _maven(goal: str, options: list[str], folder: Path) -> None:
    """Fetch jars into `folder`, through the user's mirrors and proxy. A wrong or missing checksum is an error."""
    from kg.server.proxy import maven_settings  # Every command would pay for its XML and HTTP libraries.

    maven = shutil.which("mvn") or _from_conda_forge("mvn")
    options = ["--batch-mode", "--quiet", "--strict-checksums", "--update-snapshots", *options]
    with NamedTemporaryFile(suffix=".xml") as file:  # private, as a proxy may have a password
        if settings := maven_settings():
            file.write(settings)
            file.flush()
            options += ["--settings", file.name]
        done = subprocess.run(
            [maven, *options, f"-DoutputDirectory={folder}", f"{DEPENDENCY_PLUGIN}:{goal}"],
            cwd=folder,
            env=os.environ | {"JAVA_HOME": _java_property(java(), "java.home")},
            capture_output=True,
        )
    if done.returncode:
        output = os.fsdecode(done.stdout + done.stderr)
        causes = re.findall(r"\[ERROR\]\s+(.+)", output.partition("-> [Help")[0])
        raise SetupError(f"Maven failed: {' '.join(causes) or output.strip()}")


def _from_conda_forge(program: str) -> Path:
    return _program(program, cached(f"openjdk-{JAVAS[-1]}", _install_java_and_maven))


def _program(name: str, prefix: Path) -> Path:
    folders = (prefix / folder for folder in ("lib/jvm/bin", "bin", "Library/lib/jvm/bin", "Library/bin"))
    if program := shutil.which(name, path=os.pathsep.join(map(str, folders))):
        return Path(program)
    raise SetupError(f"{prefix} holds no {name}. Delete that folder and try again.")


def _install_java_and_maven(prefix: Path) -> None:
    from loaders.support import conda

    log.info("Installing Java and Maven from conda-forge (250 MB, once)")
    conda.install([f"openjdk {JAVAS[-1]}.*", "maven 3.*"], prefix)
    if authorities := ssl.get_default_verify_paths().cafile:
        source = Path(__file__).with_name("TrustMachine.java")
        if subprocess.run([_program("java", prefix), source, authorities], capture_output=True).returncode:
            log.warning("Java cannot read %s, so Maven trusts only Java's own authorities", authorities)
