import pytest

from web import network


@pytest.mark.parametrize(
    ("found", "best"),
    [
        ([("lo", "127.0.0.1"), ("eth0", "169.254.3.3")], None),
        ([("docker0", "172.17.0.1"), ("wlan0", "172.20.10.2")], "172.20.10.2"),
        ([("VirtualBox Host-Only", "192.168.56.1"), ("Wi-Fi", "10.0.0.7")], "10.0.0.7"),
        ([("eth0", "10.8.0.2"), ("en0", "192.168.1.20")], "192.168.1.20"),
    ],
)
def test_the_rooms_network_is_preferred(found, best):
    assert network.best_address(found) == best


@pytest.mark.parametrize(
    ("host", "origin"),
    [
        ("localhost:8000", "http://192.168.1.20:8000"),
        ("[::1]:8000", "http://192.168.1.20:8000"),
        ("0.0.0.0", "http://192.168.1.20"),
        ("club.example", "http://club.example"),
    ],
)
def test_only_an_address_of_this_machine_is_replaced(rf, monkeypatch, host, origin):
    monkeypatch.setattr(network, "network_address", lambda: "192.168.1.20")
    assert network.origin_for_phones(rf.get("/", headers={"host": host})) == origin
