import argparse
import sys
import webbrowser
from collections.abc import Callable
from typing import Any

from django.core.management.base import CommandParser

from divozviri_site import locks
from divozviri_site.management.base import DataCommand
from divozviri_site.serving import greeting, network, preparation, supervisor, switch


class Command(DataCommand):
    help = "Get the data ready and serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--port", type=_port, default=8000, metavar="N", help="or: free, the first from 8000"
        )
        reach = parser.add_mutually_exclusive_group()
        reach.add_argument("--lan", action="store_true", help="serve the class network too")
        reach.add_argument("--host", default=network.THIS_COMPUTER, help="the address to listen on")
        parser.add_argument("--workers", type=_between(1, 64), default=1, metavar="N")
        parser.add_argument("--open", action="store_true", help="open the site in the browser")

    def handle(self, *args: Any, port: int, workers: int, **options: Any) -> None:
        host = network.EVERYWHERE if options["lan"] else options["host"]
        try:
            with locks.for_serving():
                self._serve(host, port, workers, opens_browser=options["open"])
        except locks.AlreadyRunning:
            # A second double-click on the launcher means "show me the site".
            if options["open"] and (running := switch.latest()):
                webbrowser.open(network.own_url(running.host, running.port))
            raise

    def _serve(self, host: str, port: int, workers: int, *, opens_browser: bool) -> None:
        network.check_port_is_free(host, port)
        setup_path = preparation.prepare(asks=opens_browser and sys.stdin.isatty())
        welcome = greeting.text(host, port, setup_path)

        def on_ready() -> None:
            self.stdout.write(welcome)
            self.stdout.flush()
            if opens_browser:
                webbrowser.open(network.own_url(host, port) + (setup_path or "/"))

        supervisor.serve(host, port, workers, on_ready)


def _port(typed: str) -> int:
    return network.free_port() if typed == "free" else _between(1, 65535)(typed)


def _between(lowest: int, highest: int) -> Callable[[str], int]:
    def number(typed: str) -> int:
        if not typed.isdecimal() or not lowest <= int(typed) <= highest:
            raise argparse.ArgumentTypeError(f"give a number from {lowest} to {highest}")
        return int(typed)

    return number
