"""Through real sockets."""

import ssl
from concurrent.futures import ThreadPoolExecutor

import pytest
from aiosmtpd.smtp import AuthResult
from django.core.management import CommandError, call_command
from django.db import connection

from divozviri_site.logs import DiscreetFormatter
from lessons.joining.models import Letter, Link
from tests.support.joining import OLHA, ask
from tests.support.mail import DRIP, HANG, HANG_UP, Mailbox, misbehaving
from tests.support.nginx import make_certificate
from tests.support.servers import free_port, wait_until

pytestmark = [pytest.mark.usefixtures("_with_mail"), pytest.mark.one_database]
NOT_SENT = "The letter was not sent"


@pytest.fixture
def send_through(settings):
    def send_through(port, seconds=20):
        settings.EMAIL_BACKEND = "lessons.joining.smtp.Backend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", port
        settings.EMAIL_TIMEOUT = seconds

    return send_through


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    make_certificate(folder := tmp_path_factory.mktemp("certificate"))
    return folder / "fullchain.pem", folder / "privkey.pem"


@pytest.mark.parametrize(
    ("step", "fault"),
    [
        ("greeting", HANG),
        ("greeting", DRIP),
        ("greeting", "554 Go away"),
        ("MAIL", HANG_UP),
        ("RCPT", HANG),
        ("RCPT", f"451 Try {OLHA} later"),
        ("letter", DRIP),
        ("letter", f"554 No spam for {OLHA}"),
    ],
)
def test_a_failure_is_told_and_costs_neither_the_form_nor_the_allowance(
    send_through, caplog, step, fault
):
    with misbehaving(step, fault) as server:
        send_through(server.port, seconds=0.3)
        page = ask("sign_up")
    assert page.status_code == 503
    assert (NOT_SENT in page.text, f'value="{OLHA}"' in page.text) == (True, True)
    assert (Letter.objects.count(), Link.objects.count()) == (0, 0)
    log = "".join(map(DiscreetFormatter().format, caplog.records))
    assert ("A letter was not sent: SMTP" in log, "olha" in log) == (True, False)


@pytest.mark.parametrize("email", [OLHA, "nobody@school.example"])
def test_a_server_that_is_down_tells_nothing_of_who_has_an_account(send_through, olha, email):
    with misbehaving("greeting", HANG_UP) as server:
        send_through(server.port)
        assert NOT_SENT in ask("recover", email).text


def test_a_refused_connection_is_told(send_through):
    send_through(free_port())
    assert NOT_SENT in ask("sign_up").text


def test_whoever_runs_the_site_can_read_the_mail_server_s_own_words(send_through, settings):
    with misbehaving("RCPT", "550 Relay denied") as server:
        send_through(server.port)
        with pytest.raises(CommandError, match=r"did not take the letter.*Relay denied"):
            call_command("sendtestemail", OLHA)
        settings.HAS_MAIL = False
        with pytest.raises(CommandError, match="no mail server"):
            call_command("sendtestemail", OLHA)


def test_a_refused_address_is_told_at_its_field(send_through):
    with misbehaving("RCPT", "550 No such mailbox") as server:
        send_through(server.port)
        assert "spelling" in ask("sign_up").context["form"].errors["email"][0]


@pytest.mark.parametrize("fault", [HANG, "500 What?"])
def test_a_letter_that_was_taken_is_sent_however_the_goodbye_goes(send_through, fault):
    with misbehaving("QUIT", fault) as server:
        send_through(server.port)
        assert ask("sign_up").status_code == 302
    assert Link.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_a_second_tap_is_told_of_the_first_one_s_failure(send_through):
    def tap():
        try:
            return ask("sign_up", form_number="1").status_code
        finally:
            connection.close()

    with misbehaving("greeting", HANG) as server, ThreadPoolExecutor() as threads:
        send_through(server.port, seconds=1)
        first = threads.submit(tap)
        wait_until(lambda: server.callers, "the first tap waits for the mail server")
        assert [tap(), first.result()] == [503, 503]


# aiosmtpd takes only STARTTLS for encryption, and warns of a password without it.
@pytest.mark.filterwarnings("ignore::UserWarning", "ignore::DeprecationWarning")
@pytest.mark.parametrize("setting", ["EMAIL_USE_TLS", "EMAIL_USE_SSL"])
def test_over_tls_a_letter_needs_a_trusted_certificate_and_the_password(
    send_through, settings, monkeypatch, certificate, setting
):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(*certificate)
    starts = setting == "EMAIL_USE_TLS"
    with Mailbox(
        **{"tls_context" if starts else "ssl_context": context},
        auth_required=True,
        auth_require_tls=starts,
        authenticator=lambda *given: AuthResult(
            success=given[-1].password == b"hunter2", handled=False
        ),
    ) as mailbox:
        send_through(mailbox.port)
        setattr(settings, setting, True)
        settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "site", "hunter2"
        assert ask("sign_up").status_code == 503
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate[0]))
        assert ask("sign_up").status_code == 302
        settings.EMAIL_HOST_PASSWORD = "a guess"
        assert ask("sign_up").status_code == 503
    assert [letter["To"] for letter in mailbox.letters] == [OLHA]
