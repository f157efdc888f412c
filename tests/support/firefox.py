"""A stock Firefox of any age, driven through Marionette, which is built into it.

Playwright drives only a Firefox of its own making, and Debian has no geckodriver.
"""

import json
import os
import shutil
import signal
import subprocess
from contextlib import contextmanager

from marionette_driver.marionette import Marionette

from tests.support.servers import free_port

PATIENCE_SECONDS = 60
PREFERENCES = {
    "intl.accept_languages": "en",
    "ui.prefersReducedMotion": 1,
    "browser.shell.checkDefaultBrowser": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "datareporting.policy.dataSubmissionEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    # No name is looked up, so Firefox calls on no other host.
    "network.dns.disabled": True,
}


def find_firefox():
    """The one that FIREFOX names, or else the system's."""
    found = filter(None, map(shutil.which, ("firefox-esr", "firefox")))
    return os.environ.get("FIREFOX") or next(found, None)


@contextmanager
def running_firefox(profile):
    port = free_port()
    preferences = {**PREFERENCES, "marionette.port": port}
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())
    (profile / "user.js").write_text("".join(lines))
    command = [find_firefox(), "--headless", "--marionette", "--no-remote", "--profile", profile]
    # An old Firefox's sandbox kills its pages on today's C library.
    env = {**os.environ, "HOME": str(profile), "MOZ_DISABLE_CONTENT_SANDBOX": "1"}
    with subprocess.Popen(command, env=env, start_new_session=True) as process:
        try:
            firefox = Marionette(port=port, socket_timeout=PATIENCE_SECONDS)
            firefox.start_session(timeout=PATIENCE_SECONDS)
            yield firefox
        finally:
            # The command may be a shell script, with Firefox as its child.
            os.killpg(process.pid, signal.SIGKILL)
