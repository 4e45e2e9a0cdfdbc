from allauth.account import views as allauth
from django.urls import path

from sheets.accounts import data, links, tokens

urlpatterns = [
    path("sign-in/", allauth.login, name="account_login"),
    path("sign-in/<slug:secret>/", links.sign_in_link, name="sign-in-link"),
    path("sign-out/", allauth.logout, name="account_logout"),
    path("sign-up/", allauth.signup, name="account_signup"),
    path("account/", tokens.account, name="account"),
    path("account/tokens/", tokens.make_token, name="make-token"),
    path("account/tokens/<int:token_id>/revoke/", tokens.revoke_token, name="revoke-token"),
    path("account/data/", data.download, name="download-data"),
    path("account/delete/", data.delete_account, name="delete-account"),
    path("characters/<uuid:character_id>/restore/", data.restore_character, name="restore-character"),
    path("campaigns/<uuid:campaign_id>/restore/", data.restore_campaign, name="restore-campaign"),
    path("account/inactive/", allauth.account_inactive, name="account_inactive"),
    path("account/password/", allauth.password_change, name="account_change_password"),
    path("account/password/set/", allauth.password_set, name="account_set_password"),
]
