"""Settings, all taken from the environment. docs/hosting.md lists the variables."""

import os
from pathlib import Path
from typing import Any

import dj_database_url

from divozviri_site import data_folder

SITE_DIR = Path(__file__).resolve().parent

DEMO = data_folder.is_demo()
DATA_DIR = data_folder.locate()
PUBLIC_URL = os.environ.get("DIVOZVIRI_PUBLIC_URL", "").strip().rstrip("/")

DEBUG = False
SECRET_KEY = os.environ.get("DIVOZVIRI_SECRET_KEY") or data_folder.secret_key(DATA_DIR)
ALLOWED_HOSTS = ["*"]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "divozviri_site",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "divozviri_site.middleware.protective_headers",
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]

ROOT_URLCONF = "divozviri_site.urls"
WSGI_APPLICATION = "divozviri_site.wsgi.application"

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
            ],
        },
    }
]

# Database

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, Any] = {
    "default": {
        "ENGINE": "divozviri_site.sqlite",
        "NAME": DATA_DIR / data_folder.DATABASE,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": (
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
                "PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 8000000"
            ),
        },
    }
}
if database_url := os.environ.get("DATABASE_URL"):
    DATABASES["default"] = dj_database_url.parse(database_url, conn_max_age=None)

# Sessions

MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

# Languages

LANGUAGE_CODE = "uk"
LANGUAGES = [("uk", "Українська"), ("en", "English")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
# Listed, so that our wording wins over Django's, and since the curriculum is not an app.
LOCALE_PATHS = [SITE_DIR / "locale", *sorted(SITE_DIR.parent.glob("lessons/*/locale"))]
USE_TZ = True
TIME_ZONE = "UTC"

# Static files

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "divozviri_site.bundles.BundlingStorage"}}
