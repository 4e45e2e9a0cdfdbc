"""What a phone needs to put Statwright on its home screen, and to show a sheet without the network."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from rules.fixtures import ASSETS


@require_safe
@login_not_required
@cache_control(max_age=24 * 3600)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"offline/icon-{side}.png"), "sizes": f"{side}x{side}", "purpose": "any maskable"}
        for side in (192, 512)
    ]
    content = {
        "name": "Statwright",
        "start_url": reverse("home"),
        "display": "minimal-ui",
        "background_color": "#f3efe6",
        "theme_color": "#17635f",
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")


@require_safe
@login_not_required
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker serves only the paths below its own, so it cannot be among the static files' addresses."""
    script = (ASSETS / "static" / "offline" / "worker.js").read_bytes()
    return HttpResponse(script, content_type="text/javascript")
