"""Settings, all taken from the environment. docs/hosting.md lists the variables."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from divozviri_site import data_folder, environment, headers, sqlite_connection

SITE_DIR = Path(__file__).resolve().parent

DEMO = data_folder.is_demo()
DATA_DIR = data_folder.locate()
PUBLIC_URL = environment.public_url()

DEBUG = False
SECRET_KEY = os.environ.get("DIVOZVIRI_SECRET_KEY") or data_folder.secret_key(DATA_DIR)

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "divozviri_site",
    "lessons.common",
    "lessons.accounts",
    "lessons.classrooms",
    "lessons.answers",
    "lessons.creatures",
    "lessons.play",
    "lessons.checks",
    "lessons.journey",
    "lessons.reports",
    "lessons.paper",
    "lessons.joining",
    "lessons.homework",
    "lessons.schools",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "divozviri_site.middleware.protective_headers",
    "divozviri_site.middleware.own_hosts_only",
    "divozviri_site.middleware.limit_size",
    "django.middleware.gzip.GZipMiddleware",
    "divozviri_site.middleware.sound_session_keys_only",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "lessons.families.middleware.sign_out_idle_parents",
    "divozviri_site.middleware.no_dead_ends",
    "lessons.homework.middleware.PhoneMiddleware",
]

ROOT_URLCONF = "divozviri_site.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # The wheel carries templates/ inside this package; a checkout has it at the top.
        "DIRS": [SITE_DIR / "templates", SITE_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
                "divozviri_site.laptop.access.context",
                "lessons.classrooms.signin.sessions.context",
                "lessons.joining.access.context",
            ],
        },
    }
]

# Database

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, Any] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / data_folder.DATABASE,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "factory": sqlite_connection.Connection,
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": (
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
                "PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 8000000;"
                "PRAGMA temp_store = MEMORY"
            ),
        },
    }
}
DEMO_SCHEMA = "divozviri_demo"
if postgres := environment.postgres(DEMO_SCHEMA if DEMO else None):
    DATABASES["default"] = postgres

BACKUP_DAYS = data_folder.BACKUP_DAYS

# Addresses

# A laptop's address changes, so there the middleware `own_hosts_only` decides.
ALLOWED_HOSTS = [urlsplit(PUBLIC_URL).hostname, "localhost", "127.0.0.1"] if PUBLIC_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
CSRF_FAILURE_VIEW = "divozviri_site.errors.form_expired"
if PUBLIC_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SESSION_COOKIE_SECURE = True
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # Browsers complain of it over plain HTTP.

# Mail

_mail = environment.mail_server(PUBLIC_URL)
HAS_MAIL = _mail is not None
SIGN_UP = environment.sign_up(has_mail=HAS_MAIL)
EMAIL_BACKEND = "lessons.joining.smtp.Backend"
# In seconds, for the whole dialogue.
EMAIL_TIMEOUT = 10
if _mail:
    EMAIL_HOST, EMAIL_PORT = _mail.host, _mail.port
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail.user, _mail.password
    EMAIL_USE_TLS, EMAIL_USE_SSL = _mail.scheme == "smtp+starttls", _mail.scheme == "smtps"
    DEFAULT_FROM_EMAIL = f"Divozviri <{_mail.sender}>"
# It outlasts the limits on letters, so whoever is refused one more has a link that still works.
PASSWORD_RESET_TIMEOUT = 2 * 60 * 60

# Limits

REQUEST_MAX_BYTES = 6_000_000
BACKUP_UPLOAD_MAX_BYTES = 1_000_000_000
# The preview of a class list carries the file in its form, and four fields for each row.
DATA_UPLOAD_MAX_MEMORY_SIZE = 4_000_000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
DATA_UPLOAD_MAX_NUMBER_FILES = 5
# A class list or a backup holds names, which the system's temp folder must never get.
FILE_UPLOAD_TEMP_DIR = DATA_DIR

# Jobs

# The module that runs them in a process of its own. With None, the request does.
JOB_RUNNER: str | None = "divozviri_site.runner"

# Logs

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "divozviri_site.logs.DiscreetFormatter"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "formatter": "discreet", "level": "ERROR"}
    },
    "loggers": {"django": {"handlers": []}},
    "root": {"handlers": ["stderr"]},
}

# Sessions

AUTH_USER_MODEL = "accounts.Teacher"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{rule}Validator"}
    for rule in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "/teacher/sign-in/"
SESSION_ENGINE = "divozviri_site.sessions"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

# Languages

LANGUAGE_CODE = "uk"
LANGUAGES = [("uk", "Українська"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LOCALE_PATHS = [SITE_DIR / "locale"]  # Listed, so that our wording wins over Django's.
USE_TZ = True
TIME_ZONE = "UTC"

# Static files

STATIC_URL = "/static/"
# It is emptied at each upgrade, so it has a name that none of the user's own folders would.
STATIC_ROOT = DATA_DIR / "divozviri-static"
STORAGES = {"staticfiles": {"BACKEND": "divozviri_site.bundles.BundlingStorage"}}
WHITENOISE_ADD_HEADERS_FUNCTION = headers.for_a_static_file
