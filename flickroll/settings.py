"""One set of settings for a laptop and a federation. The environment tells them apart."""

from typing import Any
from urllib.parse import urlsplit

from basics import limits
from flickroll import environment
from web.fingerprint import static_fingerprint

_given = environment.read()
DATA_FOLDER = environment.data_folder(_given.FLICKROLL_DATA)
SECRET_KEY = _given.FLICKROLL_SECRET_KEY or environment.stored_secret_key(DATA_FOLDER)
DATABASES = {"default": environment.database(_given.DATABASE_URL, DATA_FOLDER)}
REDIS_URL = _given.REDIS_URL
PUBLIC_URL = _given.FLICKROLL_PUBLIC_URL
PROXY_ADDRESS = str(_given.FLICKROLL_PROXY)
RATE_LIMIT = _given.FLICKROLL_RATE_LIMIT

DEBUG = False
# Phones reach a laptop by whatever address the club's network gave it.
ALLOWED_HOSTS = ["*"]

if PUBLIC_URL:
    ALLOWED_HOSTS = [str(urlsplit(PUBLIC_URL).hostname), "localhost", "127.0.0.1"]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# Addresses and static files are found from this, and a test holds it against the folders.
OWN_APPS = [
    "flickroll",
    "dashboard",
    "stats",
    "imports",
    "leagues",
    "matches",
    "clubs",
    "streams",
    "web",
    "events",
]
INSTALLED_APPS = [
    *OWN_APPS,
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "web.repeats.middleware.RepeatMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "web.middleware.GuardMiddleware",
    "web.unknown_filters.UnknownFiltersMiddleware",
    "leagues.agreements.AgreementMiddleware",
]

# Any site may read the API, as nobody: a browser sends it no cookie and no token.
CORS_URLS_REGEX = r"^/api/v1/"
CORS_ALLOW_ALL_ORIGINS = True
CORS_ALLOW_METHODS = ["GET", "HEAD"]
CORS_ALLOW_HEADERS = ["if-none-match", "last-event-id"]
CORS_EXPOSE_HEADERS = [
    *("Content-Disposition", "ETag", "Retry-After"),
    *("Flickroll-Unknown-Filters", "Flickroll-Up-To-Date"),
]

# The three places where a lower package needs the rules of those above it.
RECORDING_POLICY = "leagues.policy.SeasonPolicy"
PLAYER_RATINGS = "stats.queries.clubs.ratings_of"
PLAYER_RECORDS = "flickroll.people.AllRecords"

ROOT_URLCONF = "flickroll.urls"
WSGI_APPLICATION = "flickroll.wsgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "flickroll.owner.alerts.server_alert",
            ]
        },
    }
]

FORM_RENDERER = "web.forms.FormRenderer"

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
USE_TZ = True

LOGIN_URL = "/account/sign-in/"
CSRF_FAILURE_VIEW = "web.csrf.form_refused"

DATA_UPLOAD_MAX_MEMORY_SIZE = limits.LOG_BYTES

# The address changes whenever a file does, so browsers may keep every one for good.
STATIC_URL = f"/static/{static_fingerprint(OWN_APPS)}/"
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 365 * 24 * 3600

REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "clubs.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticatedOrReadOnly"],
    "DEFAULT_PARSER_CLASSES": ["web.json.StrictJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["web.json.FastJSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "web.json.AlwaysJSON",
    "DEFAULT_PAGINATION_CLASS": "web.paging.Pages",
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "web.errors.api_exception_handler",
    "URL_FORMAT_OVERRIDE": None,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}

SPECTACULAR_SETTINGS: dict[str, Any] = {
    "TITLE": "Flickroll API",
    "DESCRIPTION": (
        "Record matches and read tables and statistics. Anyone may read a public club. "
        "To write, send `Authorization: Bearer TOKEN`."
    ),
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "COMPONENT_SPLIT_REQUEST": True,
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    # A list this long is drawn only as it is scrolled, so it opens as its headings.
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None, "docExpansion": "none"},
    "POSTPROCESSING_HOOKS": [
        "matches.openapi.add_game_schemas",
        "web.openapi.add_errors",
        "web.openapi.give_arrays_items",
        "leagues.agreements.add_to_openapi",
        "web.openapi.add_idempotency_key",
    ],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "WARNING"},
        # A refused request is the sender's business.
        "django.request": {"level": "ERROR"},
        "uvicorn.error": {"level": "ERROR"},
    },
}
