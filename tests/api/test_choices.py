def test_a_client_builds_by_what_is_open_and_allowed(make, run, owner, client_of):
    tam = make("srd5", levels=[{"entry": "cleric"}])

    def get(path):
        return client_of(owner).get(f"/api/v1/characters/{tam.id}/choices/{path}")

    def cantrips():
        return next(each for each in get("").json()["choices"] if each["slot"] == "cleric-cantrips")

    assert (cantrips()["left"], cantrips()["picked"]) == (3, [])
    run(tam, "pick", slot="cleric-cantrips", option="sacred-flame")
    assert (cantrips()["left"], cantrips()["picked"]) == (2, ["sacred-flame"])
    assert "Cleric cantrips: 2 left" in get("").json()["unfinished"]
    options = {each["key"]: each for each in get("cleric-cantrips/?search=flame").json()["results"]}
    assert (options["sacred-flame"]["taken"], options["sacred-flame"]["needs"]) == (1, [])
    assert options["flame-blade"]["needs"] == ["to be a cleric cantrip"]
    assert get("no-such-choice/").status_code == 404
