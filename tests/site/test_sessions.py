import pytest
from django.urls import reverse


@pytest.mark.parametrize("key", ["a" * 32, f'"{"a" * 20}\\000"', "é" * 400])
def test_a_key_that_the_server_did_not_give_is_never_taken_up(client, db, key):
    game = {"kind": "solo", "game": "horde", "league": "sum", "players": 2}
    response = client.post(reverse("play:new"), game, headers={"Cookie": f"sessionid={key}"})
    assert response.status_code == 302
    assert response.cookies["sessionid"].value not in key
