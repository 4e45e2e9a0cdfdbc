from django.http import HttpResponse
from django.urls import path

urlpatterns = [
    path("", lambda request: HttpResponse("soon"), name="home"),
    path("characters/<uuid:character_id>/", lambda request, character_id: HttpResponse("soon"), name="sheet"),
]
