from tests.support.club import account_for, api_as

LOG = "game: hockey\nhome: Ζωή\naway: Ada\nresult 2-1\n".encode("cp1253")


def test_an_organisers_encoding_for_a_log_is_remembered(api, club, players):
    zoe = club.players.create(name="Ζωή")

    def send(client, query=""):
        address = f"/api/v1/clubs/{club.id}/logs/{query}"
        return client.generic("POST", address, LOG, content_type="text/plain")

    assert send(api_as(account_for(players[0])), "?encoding=cp1253").status_code == 201
    club.refresh_from_db()
    assert club.encoding == ""
    assert send(api, "?encoding=windows-1253").json()["home"] == zoe.id
    again = send(api)
    assert (again.json()["home"], again["Guessed-Encoding"]) == (zoe.id, "cp1253")
    assert "`encoding`" in send(api, "?encoding=klingon").json()["error"]["message"]
