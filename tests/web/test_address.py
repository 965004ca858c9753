"""The interfaces here are made up, and nothing listens but on loopback."""

import errno
import socket
from types import SimpleNamespace

import psutil
import pytest

from fudge_rules.engine.refusals import Malformed, NotAllowed
from fudgetui.web.address import choose, for_phones, listen


@pytest.fixture
def machine(monkeypatch):
    def has(down=(), **interfaces):
        def family(ip):
            return socket.AF_INET6 if ":" in ip else socket.AF_INET

        addresses = {
            name: [SimpleNamespace(family=family(ip), address=ip)] for name, ip in interfaces.items()
        }
        states = {name: SimpleNamespace(isup=name not in down) for name in interfaces}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)

    has(lo="127.0.0.1", wlan0="192.168.1.20")
    return has


def test_it_picks_the_network_that_phones_are_on(machine):
    machine(lo="127.0.0.1", docker0="172.17.0.1", vboxnet0="192.168.56.1", tun0="10.8.0.2", en0="172.20.10.3")
    assert str(choose()) == "172.20.10.3:3834"
    machine(eth0="192.168.0.9", wlan0="10.0.0.7", down=["eth0"])
    assert str(choose()) == "10.0.0.7:3834"


def test_with_no_private_network_it_says_what_to_do(machine):
    machine(lo="127.0.0.1", eth0="203.0.113.5", eth1="169.254.3.3", eth2="fe80::1%eth2", ts="100.64.0.3")
    with pytest.raises(NotAllowed, match=r"no private network.*hotspot.*phones localhost"):
        choose()


@pytest.mark.parametrize("wish", ["0.0.0.0", "203.0.113.5:80", "::", "[2001:db8::1]:9", "100.64.0.3"])
def test_a_public_address_takes_force(machine, wish):
    with pytest.raises(NotAllowed, match="force"):
        choose(wish)
    assert str(choose(wish, force=True).ip) in wish


def test_force_is_never_remembered(machine):
    assert str(choose("", "0.0.0.0:9000")) == "192.168.1.20:9000"


def test_a_link_names_an_address_that_a_phone_can_open(machine):
    assert str(for_phones(choose("0.0.0.0", force=True))) == "192.168.1.20:3834"


def test_it_goes_back_to_the_last_address_while_the_machine_has_it(machine):
    machine(wlan0="192.168.1.20", eth0="10.0.0.7")
    assert str(choose("", "10.0.0.7:9000")) == "10.0.0.7:9000"
    assert str(choose("", "10.9.9.9:9000")) == "192.168.1.20:9000"
    assert str(choose(":8080", "127.0.0.1:9000")) == "127.0.0.1:8080"


@pytest.mark.parametrize(
    "wish", ["example.org", "192.168.1", "192.168.1.20:70000", "1.2.3.4:x", "localhost:"]
)
def test_what_is_no_address_is_refused_with_an_example(machine, wish):
    with pytest.raises(Malformed, match="such as 192"):
        choose(wish)


def test_a_port_in_use_names_another(machine):
    with listen(choose("localhost:0")) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(NotAllowed, match=f"Port {port} is in use.*phones 127.0.0.1:{port + 1}"):
            listen(choose(f"localhost:{port}"))


def test_another_machines_address_lists_this_ones(machine, monkeypatch):
    def fail(*address, **options):
        raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")

    monkeypatch.setattr(socket, "create_server", fail)
    with pytest.raises(NotAllowed, match=r"not an address of this machine. Give 192.168.1.20 or localhost"):
        listen(choose("192.168.1.99"))
