import os

from django.core.wsgi import get_wsgi_application

from divozviri_site import leftovers

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "divozviri_site.settings")
os.environ["DIVOZVIRI_DEMO"] = "0"  # Only `divozviri serve --demo` opens the demo's entrances.

application = get_wsgi_application()
leftovers.sweep()
