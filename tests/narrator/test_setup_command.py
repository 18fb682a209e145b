from wizardkit.core.settings import config_file, load_settings, save_settings
from wizardkit.narrator.models import Models


def test_setup_lists_a_servers_models_and_saves_nothing(server, command):
    assert command("setup", "--base-url", server.url).out.split() == ["openai:grand", "openai:tiny"]
    assert not config_file().exists()


def test_setup_plays_a_sample_and_later_commands_use_the_choice(server, command, monkeypatch):
    monkeypatch.setattr(Models, "local_judges", lambda _: None)
    monkeypatch.setenv("WIZARDKIT_API_KEY", "sk-very-secret")
    done = command("setup", "--base-url", server.url, "--model", "openai:grand", "--style", 'Spooky, "at sea" ☠')
    assert done.out == "The spell works, and a goose applauds. (openai:grand)\n"
    assert "secret" not in config_file().read_text() + done.err
    assert command("resolve", "Gust", "--disc", "cast", "--json").records[0]["by"] == "openai:grand"
    assert 'Spooky, "at sea" ☠' in server.requests[-1]["messages"][0]["content"]


def test_setup_asks_a_person(server, command, monkeypatch):
    monkeypatch.setattr(Models, "local_judges", lambda _: None)
    monkeypatch.setattr("wizardkit.cli.setup._someone_is_typing", lambda: True)
    assert command("setup", typed=f"2\n{server.url}\n9\n2\ny\n").code == 0
    assert (load_settings().model, load_settings().base_url) == ("openai:tiny", server.url)


def test_a_model_named_without_an_address_does_not_get_the_saved_one(server, other_server, command, monkeypatch):
    monkeypatch.setattr(Models, "local_judges", lambda _: None)
    monkeypatch.setattr("wizardkit.narrator.backends.addresses.OPENAI", server.url)
    save_settings(model="openai:llama", judge_model="openai:referee", base_url=other_server.url, style="Grim")
    done = command("setup", "--model", "OpenAI:grand")
    assert (done.code, other_server.visits, len(server.requests)) == (0, [], 1)
    assert f"without the earlier base_url ({other_server.url}) and judge_model" in done.err
    assert load_settings().model_dump(exclude_defaults=True) == {"model": "openai:grand", "style": "Grim"}


def test_the_saved_address_lasts_as_long_as_a_model_needs_it(server, command, monkeypatch):
    monkeypatch.setattr(Models, "local_judges", lambda _: None)
    server.replies = ["attack"]
    save_settings(model="openai:grand", judge_model="openai:grand", base_url=server.url)
    command("setup", "--model", "scripted")
    assert load_settings().base_url == server.url
    command("setup", "--model", "scripted", "--judge-model", "scripted")
    assert load_settings().base_url is None


def test_a_bare_list_of_models_is_read(server, command):
    server.routes["/v1/models"] = [{"id": "grand"}]
    assert command("setup", "--base-url", server.url).out.split() == ["openai:grand"]


def test_a_model_that_fails_is_not_saved(server, refused):
    server.replies = [{"status": 404, "error": {"message": "No such model"}}]
    assert "no model 'missing'" in refused("setup", "--base-url", server.url, "--model", "openai:missing")
    assert not config_file().exists()


def test_a_judge_that_fails_is_not_saved(server, refused):
    server.replies = [{"status": 404, "error": {"message": "No such model"}}]
    choices = ("--model", "scripted", "--judge-model", "openai:missing")
    assert "no model 'missing'" in refused("setup", "--base-url", server.url, *choices)
    assert not config_file().exists()


def test_an_address_without_a_servers_model_is_refused(server, refused):
    assert "--model openai:" in refused("setup", "--base-url", server.url, "--model", "./grand")
