"""Static checks of `docker/`. No test builds or runs the image."""

import re
import tomllib
from pathlib import Path

import yaml

from kg.server import tools

ROOT = Path(__file__).parents[2]
COMPOSE = yaml.safe_load((ROOT / "docker/compose.yaml").read_text())
NEO4J, KG = COMPOSE["services"]["neo4j"], COMPOSE["services"]["kg"]


def test_the_image_gets_all_that_the_wheel_needs_and_drops_root():
    dockerfile = (ROOT / "docker" / KG["build"]["context"] / KG["build"]["dockerfile"]).read_text()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    copied = {name for line in re.findall(r"^COPY (.+)", dockerfile, re.M) for name in line.split()[:-1]}
    allowed = set(re.findall(r"^!(.+)", (ROOT / "docker/Dockerfile.dockerignore").read_text(), re.M))
    assert copied == allowed == {"pyproject.toml", project["project"]["readme"], *packages}
    assert re.findall(r"^USER (.+)", dockerfile, re.M) == ["kg"]


def test_compose_runs_our_neo4j_on_loopback_with_no_default_password():
    assert tools.NEO4J.startswith(NEO4J["image"].removeprefix("neo4j:") + ".")
    assert all(port.startswith("127.0.0.1:") for port in NEO4J["ports"])
    assert NEO4J["environment"]["NEO4J_AUTH"].startswith("neo4j/${NEO4J_PASSWORD:?")
    assert KG["depends_on"]["neo4j"]["condition"] == "service_healthy" and NEO4J["healthcheck"]
    assert {volume.split(":")[0] for volume in NEO4J["volumes"] + KG["volumes"]} == set(COMPOSE["volumes"])


def test_neo4j_knows_every_setting_in_compose(empty_graph):
    known = {row["name"] for row in empty_graph.rows("SHOW SETTINGS YIELD name")}
    variables = {"NEO4J_" + name.replace("_", "__").replace(".", "_") for name in known}
    assert set(NEO4J["environment"]) - variables == {"NEO4J_AUTH"}
