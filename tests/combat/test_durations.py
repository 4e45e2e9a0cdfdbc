def test_an_effect_ends_as_the_named_turn_starts_and_stepping_back_restores_it(
    call, gm, campaign, kessa, raider, value
):
    encounter = call(gm, f"POST campaigns/{campaign.id}/encounters/", 201, name="Ambush")

    def do(command, **fields):
        call(gm, f"POST encounters/{encounter['id']}/commands/", command=command, **fields)
        return value(raider, "td")

    do("add", characters=[str(raider.id)])
    for character, initiative in ((kessa, 20), (raider, 10)):
        do("set_initiative", combatant=str(character.id), initiative=initiative)
    do("next")
    cover = {"name": "Covered", "modifiers": [{"target": "td", "add": 2}]}
    do("add_effect", combatant=str(raider.id), until=str(kessa.id), edge="start", **cover)
    assert [do(step) for step in ("next", "next", "back", "next")] == [20, 18, 20, 18]
