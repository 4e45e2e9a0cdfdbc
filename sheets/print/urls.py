from django.urls import path

from sheets.print.downloads import api

# Pages link to these endpoints, so each is named after its function.
urlpatterns = [
    path(str(url.pattern), url.callback, name=f"print-{methods['get'].function.__name__}")
    for url, methods in zip(api.urls, api.routes.values(), strict=True)
]
