"""nginx with deploy/nginx.conf, changed only in its ports, upstreams, certificate and log."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager

from tests.support.servers import ROOT, free_port, is_listening, wait_until

PROGRAM = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


class Proxy:
    def __init__(self, folder):
        self.certificate = folder / "fullchain.pem"
        self._log = folder / "upstreams.log"

    def ports_that_answered(self, start_of_request):
        lines = [line.split(" ", 1) for line in self._log.read_text().splitlines()]
        return {int(at.split(":")[1]) for at, sent in lines if sent.startswith(start_of_request)}


@contextmanager
def nginx(folder, port, servers):
    make_certificate(folder)
    upstreams = " ".join(f"server 127.0.0.1:{server.port};" for server in servers)
    site = (ROOT / "deploy/nginx.conf").read_text()
    for pattern, replacement in {
        "server 127.0.0.1:8000;": upstreams,
        "location / {": f"location / {{ access_log {folder}/upstreams.log upstreams;",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/letsencrypt/live/maths.school.example": str(folder),
    }.items():
        site, count = re.subn(pattern, replacement, site)
        assert count, pattern
    paths = " ".join(f"{name}_temp_path {folder}/{name};" for name in TEMPORARY)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}}\n"
        f"http {{ {paths} log_format upstreams '$upstream_addr $request';\n{site} }}"
    )
    process = subprocess.Popen([PROGRAM, "-c", folder / "nginx.conf", "-e", "stderr"])
    try:
        wait_until(lambda: is_listening(port) or process.poll(), "nginx is up")
        assert process.poll() is None
        yield Proxy(folder)
    finally:
        process.kill()
        process.wait()


def make_certificate(folder):
    command = (
        "openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=127.0.0.1 "
        "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    )
    subprocess.run(command.split(), cwd=folder, check=True, capture_output=True)
