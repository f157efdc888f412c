import argparse
import webbrowser
from collections.abc import Callable
from typing import Any

from django.core.management.base import CommandParser

from divozviri_site import locks
from divozviri_site.management.base import DataCommand
from divozviri_site.serving import greeting, network, preparation, supervisor


class Command(DataCommand):
    help = "Get the data ready and serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=_between(1, 65535), default=8000, metavar="N")
        reach = parser.add_mutually_exclusive_group()
        reach.add_argument("--lan", action="store_true", help="serve the class network too")
        reach.add_argument("--host", default=network.THIS_COMPUTER, help="the address to listen on")
        parser.add_argument("--workers", type=_between(1, 64), default=1, metavar="N")
        parser.add_argument("--open", action="store_true", help="open the site in the browser")

    def handle(self, *args: Any, port: int, workers: int, **options: Any) -> None:
        host = network.EVERYWHERE if options["lan"] else options["host"]
        with locks.sole_use_of_data():
            network.check_port_is_free(host, port)
            first_page = preparation.prepare()

            def on_ready() -> None:
                self.stdout.write(greeting.text(host, port, first_page))
                self.stdout.flush()
                if options["open"]:
                    webbrowser.open(network.own_url(host, port) + (first_page or "/"))

            supervisor.serve(host, port, workers, on_ready)


def _between(lowest: int, highest: int) -> Callable[[str], int]:
    def number(typed: str) -> int:
        if not typed.isdecimal() or not lowest <= int(typed) <= highest:
            raise argparse.ArgumentTypeError(f"give a number from {lowest} to {highest}")
        return int(typed)

    return number
