"""Guests who come and go through one long game."""


def test_those_who_have_left_take_up_no_seat(client, tap, shown):
    client.post(
        "/api/games", json={"game": "dare", "players": ["Ann", "Bo"], "seats": ["north", "south"], "mode": "taps"}
    )
    for guest in "CDEFGHIJKL":
        for line in (f"{guest} joins after Ann", f"{guest} leaves"):
            assert tap("actions", line=line).status_code == 200, line
    tap("actions", line="Mia joins after Bo")
    assert [player["name"] for player in shown()["players"] if player["present"]] == ["Ann", "Bo", "Mia"]
    record = client.get(f"/api/games/{client.get('/api/games').json['games'][0]['id']}/export.txt").data
    assert "has this game already" in client.post("/api/games/import", data=record).json["error"]
