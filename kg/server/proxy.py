"""Maven ignores `HTTPS_PROXY` and `NO_PROXY`. It heeds a proxy only in its settings."""

from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies

from lxml import etree

from cypher.errors import SetupError


def maven_settings() -> bytes | None:
    """The user's Maven settings with the environment's proxies, or None if they need no change."""
    proxies, file = getproxies(), Path.home() / ".m2/settings.xml"
    protocols = [protocol for protocol in ("https", "http") if protocol in proxies]
    if not protocols or proxies.get("no") == "*":
        return None
    try:
        settings = etree.fromstring(file.read_bytes() if file.exists() else b"<settings/>")
    except etree.XMLSyntaxError as error:
        raise SetupError(f"Cannot read {file}: {error}") from error
    if settings.find("{*}proxies/{*}proxy") is not None:
        return None
    etree.strip_elements(settings, "{*}proxies")
    section = etree.SubElement(settings, "proxies")
    for protocol in protocols:
        proxy = etree.SubElement(section, "proxy")
        for name, value in _fields(protocol, proxies[protocol], proxies.get("no", "")).items():
            if value:
                etree.SubElement(proxy, name).text = value
    return etree.tostring(settings)


def _fields(protocol: str, address: str, exempt: str) -> dict[str, str]:
    try:
        url = urlsplit(address if "://" in address else f"http://{address}")
        port = url.port or 80
    except ValueError:
        raise SetupError(f"{protocol.upper()}_PROXY is no address such as http://proxy:3128.") from None
    hosts = [host.lstrip("*.") for host in exempt.replace(",", " ").split()]
    return {
        "id": f"kg-{protocol}",
        "protocol": protocol,
        "host": url.hostname or "",
        "port": str(port),
        "username": unquote(url.username or ""),
        "password": unquote(url.password or ""),
        "nonProxyHosts": "|".join(f"{host}|*.{host}" for host in hosts),
    }
