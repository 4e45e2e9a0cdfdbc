from sheets.print.downloads import api

urlpatterns = api.urls
