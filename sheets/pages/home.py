"""The home page, and making a character."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from rules.releases import newest_releases, ruleset_of
from rules.schema.character import FORMAT
from sheets.commands import writer
from sheets.formatting import byline, label_of, shown
from sheets.models import Example, Member
from sheets.rights import user_of


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    rulesets = [ruleset_of(release) for release in newest_releases().values()]
    examples = list(Example.objects.order_by("id"))
    characters = []
    for character in user.characters.select_related("campaign").order_by("retired", "-created"):
        sheet = character.sheet()
        keys = dict.fromkeys(filter(None, ["hp.current", sheet.ruleset.about.defense]))
        facts = [(label_of(sheet, key, short=True), shown(sheet, key)) for key in keys]
        characters.append({"character": character, "byline": byline(sheet), "facts": facts})
    context = {
        "characters": characters,
        "rulesets": rulesets,
        "games": [(each, [example for example in examples if example.ruleset == each.key]) for each in rulesets],
        "memberships": Member.objects.filter(user=user, campaign__deleted=None).select_related("campaign"),
    }
    return render(request, "sheets/home.html", context)


@require_POST
def new_character(request: HttpRequest) -> HttpResponse:
    key = request.POST.get("ruleset", "")
    release = newest_releases().get(key)
    if release is None:
        raise Http404
    if example := request.POST.get("example"):
        document = get_object_or_404(Example, ruleset=key, key=example).document
        return redirect(writer.create(document, release, user_of(request), "Made from an example"))
    character = writer.create({"format": FORMAT, "ruleset": key, "name": "New character"}, release, user_of(request))
    return redirect(character.get_absolute_url() + "#edit")
