BIDS = [1, 0, 2, 0, 0]


def test_the_hosts_device_becomes_the_screen_without_a_secret_or_a_stall_and_changes_back(web, wait):
    ann, bob = web.party("bidding", "Bob")
    hand, heard = ann["hand"]["cards"], len(ann.heard)
    ann.do("screen", on=True)
    assert (ann["hand"], ann["ask"], ann["table"]["seats"]) == (None, None, [])
    assert "not your seat" in ann.refusal("look", seat=0)
    bob.play(BIDS)
    wait(3)
    assert ann.until(lambda: ann["result"])["result"]["auction"]["lots"][2]["bids"][1] == 2
    assert not [card for card in hand if card["id"] in "".join(ann.heard[heard:])]
    ann.do("screen", on=False)
    assert (ann["places"][0]["ai"], ann["result"], ann["hand"]) == (False, None, None)


def test_a_seat_left_for_the_screen_is_kept_for_its_players_phone(web):
    laptop = web.solo("duel", name="Ann", start=False)
    laptop.do("screen", on=True)
    assert "Nobody has a seat" in laptop.refusal("start")
    bob, ann, cleo = (web.invited(laptop) for _ in range(3))
    bob.do("sit", name="Bob")
    ann.do("sit", name="ann")
    assert (ann["table"]["seats"], bob["table"]["seats"]) == ([0], [1])
    assert "no free seat" in cleo.refusal("sit", name="Cleo")


def test_a_game_with_one_player_waits_for_her_phone_and_a_second_window_takes_no_seat(web):
    laptop = web.solo("bidding", name="Ann")
    window = web.host(laptop.table)
    window.do("screen", on=True)
    assert not laptop.catch_up()["places"][0]["free"]
    hand = laptop["hand"]
    laptop.do("screen", on=True)
    phone = web.invited(laptop)
    phone.do("sit", name="Ann", seat=0)
    assert (phone["hand"], phone["ask"]["kind"]) == (hand, "bid")


def test_each_result_of_an_ai_duel_is_held_and_then_gives_way_and_a_tie_is_announced(web, wait):
    screen = web.solo("slap", seats=4)
    screen.do("screen", on=True)
    screen.do("give-to-ai", seat=0)
    results = []
    while not any(result["duel"].get("tie") for result in results):
        if result := web.when_held(screen)["result"]:
            results.append(result)
            told = len(screen["feed"])
            wait(result["seconds"] - 0.5)
            assert (screen.catch_up()["result"], len(screen["feed"])) == (result, told)
            wait(0.5)
            assert screen.catch_up()["result"] is None
        wait(12)
    assert [result["number"] for result in results] == list(range(1, len(results) + 1))
    assert all(result["seconds"] >= 8 and result["duel"]["votes"] for result in results)
    assert all(result["duel"]["winner"] is not None for result in results[:-1])


def test_the_ai_waits_for_lines_to_be_read_only_while_there_is_a_screen(plug_in, web, wait):
    plug_in()
    ann = web.solo("toads", name="Ann")
    screen = web.screen(ann)
    ann.play({"option": 0})
    assert (web.when_held(screen)["feed"][-1]["seat"], ann.catch_up()["ask"]) == (0, None)
    screen.socket.close()
    assert ann.asked()


def test_a_code_can_be_typed_in_place_of_the_qr_code_while_phones_may_join(web):
    ann = web.solo("slap", start=False)
    code = web.screen(ann)["table"]["invitation"]["code"]
    found = web.request(path=f"/api/join/{code[:4].lower()}%20{code[4:]}", authorization="").json
    assert web.join(found["table"], invite=found["invite"])["table"]["title"] == "Wizard Slap Fight"
    assert "No table has that code" in web.request(path="/api/join/AAAAAAAA").json["refused"]
    ann.do("phones", on=False)
    assert "No table has that code" in web.request(path=f"/api/join/{code}").json["refused"]
