"""This machine's addresses at which a phone might reach it, the likeliest first."""

import re
import socket
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# In the order in which home routers and hotspots use them. VPNs and containers favour the later two.
HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
_VIRTUAL = re.compile(
    r"(?i)^(docker|br-|veth|virbr|lxc|vmnet|vboxnet|u?tun|tap|wg|zt|ppp|ipsec|bridge)"
    r"|vpn|hyper-v|vmware|virtualbox|wireguard|wintun|tailscale|zerotier|tunnel"
)


def home_addresses() -> list[str]:
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    found.sort(key=lambda pair: (pair[0], [pair[1] not in network for network in HOME_NETWORKS]))
    addresses = [str(address) for _, address in found if not (address.is_loopback or address.is_link_local)]
    return [address for address in addresses if _binds(address)]


def _binds(address: str) -> bool:
    """Windows goes on listing the last address of an adapter that is disconnected."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.bind((address, 0))
    except OSError:
        return False
    return True
