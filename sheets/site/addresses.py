"""The addresses at which the server is reached."""

import socket
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr

from rules.errors import Refused

_BRIDGES = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet")


def checked_public_url(text: str) -> str:
    url = urlsplit(text.strip().lower().rstrip("/"))
    if text and (url.scheme not in ("http", "https") or not url.hostname or url.path or url.query or url.username):
        raise Refused("It must look like https://sheets.example.org, with no path.", "STATWRIGHT_PUBLIC_URL")
    return url.geturl()


def allowed_hosts(public_url: str) -> list[str]:
    """Only names that no stranger can point at this machine, so that their web page cannot pose as this site."""
    public = [_bracketed(name)] if (name := urlsplit(public_url).hostname) else []
    # A laptop's address changes with the network. A host that ends in a number is an IPv4 address.
    any_address = [f".{last}" for last in range(256)]
    return [*public, "127.0.0.1", ".localhost", "[::1]", ".local", socket.gethostname(), *any_address]


def urls_for(host: str, port: int) -> list[str]:
    """Where a browser finds a server that listens on this host, likeliest first."""
    hosts = (_network_addresses() or ["127.0.0.1"]) if host == "0.0.0.0" else ["::1" if host == "::" else host]
    return [f"http://{_bracketed(each)}:{port}" for each in hosts]


def _network_addresses() -> list[str]:
    adapters = [adapter for adapter in ifaddr.get_adapters() if not adapter.nice_name.startswith(_BRIDGES)]
    found = [ip_address(each.ip) for adapter in adapters for each in adapter.ips if isinstance(each.ip, str)]
    usable = [str(address) for address in found if not address.is_loopback and not address.is_link_local]
    return sorted(usable, key=lambda address: not address.startswith("192.168."))


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host
