"""The benchmark's path through the pages still exists, and stays light."""

from benchmarks import page_weight
from tests.support.browsing import launch


def test_the_way_to_the_first_move_and_each_move_are_light(browser, new_server, dealing_command):
    server = new_server(command=dealing_command, migrated=True).start()
    with launch(browser.browser_type) as own_browser:
        first_move, moves = page_weight.measure(own_browser, server, games=1)
    assert f"{server.url}/home/" in [each.url for each in first_move], "pages are counted too"
    assert 0 < sum(each.size for each in first_move) <= page_weight.FIRST_MOVE_BYTES
    assert 0 < max(moves) <= page_weight.MOVE_BYTES
