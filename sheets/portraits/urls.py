from django.urls import path

from sheets.portraits import views

urlpatterns = [path("characters/<uuid:character_id>/portrait/", views.change, name="portrait")]
