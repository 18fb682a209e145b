"""Finding the line in a reply. The examples are model-written."""

import pytest

from wizardkit.narrator.backends.reasoning import without_reasoning
from wizardkit.narrator.replies import line_in

LINE = "The gust lifts the troll onto the roof. It waves."
SPEAKERS = ("Otto", "Dr. Fang (Jr)", "花子")


def told(reply, sentences=4):
    """The line, after checking that no part of the reply would have shown anything else on the way."""
    line = line_in(reply, SPEAKERS, sentences, finished=True)
    for end in range(len(reply) + 1):
        shown = line_in(reply[:end], SPEAKERS, sentences, finished=False)
        assert shown in line, reply[:end]
    return line


@pytest.mark.parametrize(
    "before",
    [
        "Sure! Here's the narration: ",
        "Sure! Here's the narration:\n\n",
        "Okay, here is a short, funny description of what Otto does:\n",
        "Of course! I'll narrate that for you. ",
        "Certainly!\r\n\r\n",
        "Absolutely! Here is something silly.\n\n",
        "Here's what happens: ",
        "Ah, a classic! Here's the narration:\n\n",
        "Here’s my narration — ",
        "Sure. **Narrator:** ",
        "(Overcast)\n",
        "Outcome: ",
        "Output: ",
        "Narration - ",
        "As the narrator, I would say: ",
        "Sure, I can help with that! ",
        "Great! Let's narrate this.\n\n",
        "Okay, let's see.\n\n",
        "Here you go:\n\n---\n\n",
        "Bien sûr ! Voici la narration : ",
        "¡Claro! Aquí tienes:\n\n",
        "はい、以下がナレーションです\uff1a\n",
        "**Narrator:** ",
        "**Spielleiter**: ",
        "NARRATOR (gravely): ",
        "[Narrator] ",
        "Dr. Fang (Jr): ",
        "花子\uff1a",
        "### The Great Gust!\n\n",
        "**The Great Gust**\n",
        "Sure thing! Here's my take:\n\n**Game Master:**\n> ",
    ],
)
def test_chatter_before_the_line_is_dropped(before):
    assert told(before + LINE) == told(f'{before}"{LINE}"') == LINE


@pytest.mark.parametrize(
    "after",
    [
        " (Note: I kept it gentle. No trolls were hurt.)",
        "\n\n*(Note: this is cut",
        "\n\n**Note:** It is short.",
        "\n(All three cards are used.)",
        " What do you do next?",
        " What happens next?",
        " So, what's next?",
        " What's your move?",
        " (I hope that works!)",
        "\n\nYour move, wizard.",
        "\n\nWhat happens next is up to you!",
        " (I kept it gentle.)",
        " Note: I kept it short.",
        "\n\nThis narration uses two sentences.",
        "\n\nuser\nOtto casts again.",
        " **What will you do now, Otto?**",
        " Otto, what's your next move?",
        "\n\nWhat do you do next?\n1. Run.\n2. Hide.",
        "\n\nHvað gerið þið næst?",
        " Let me know if you'd like another version!",
        "\n\nWould you like me to adjust the tone?",
        "\n\n---\nI hope that you like it.",
        "\nOtto: I cast it again.",
        " Otto: I cast it again.",
        "\n\n**Mabel:** My turn!",
        "\nMabel says: I freeze it.",
        "\nUser: Thanks.",
        "\n花子\uff1a私の番。",
        " 🎉",
        ' It shouts, "Put me down. I have a',
        " It shouts, 'Put me down. I can't",
        " Il crie : « Non ! Je",
    ],
)
def test_notes_questions_other_turns_and_cut_quotations_are_dropped(after):
    assert told(LINE + after) == LINE


@pytest.mark.parametrize(
    "line",
    [
        "Sure, you're a wizard. And I'm a teapot.",
        "Of course! Only a toad would wear that.",
        "Here's the thing: you smell of soup.",
        "Here's a line for your tombstone: he tried.",
        "Here is an insult to wizardry: your hat.",
        "You have a face like a sock. What do you do for an encore?",
        "You lost. Would you like me to fetch your mother?",
        "You are soup. Let me know if you ever find your chin.",
        "Otto has one plan: run. Note to self: buy geese.",
        "Player beware: you are a toad. Who's next?",
        "You wave your wand. What happens next? Nothing.",
        "No problem. I can narrate your defeat all day.",
        "Great! Let's all clap for the toad. Your move, Otto.",
        "Warning: this wizard may contain nuts.",
        "The bell rings (twice). Otto says: never again.",
        'The troll sighs. "I give up. What do you do next?" it asks.',
        '"Ha!" says Ann. "Take that!"',
        "'Tis the wizards' fault. You're the #1 toad with a 6\" wand.",
        "Ha! You are a toad in a wig",
        "The troll is gone. Or so it seems...",
        "風が吹いた。「やめて\uff01」とトロルが叫んだ。",
        "Der Troll ruft: „Halt! Nein!“ Dann fliegt er.",
        "ลมพัดโทรลล์ขึ้นไปบนหลังคา",
    ],
)
def test_a_real_line_is_left_whole(line):
    assert line_in(line, SPEAKERS, 4, finished=True) == line


@pytest.mark.parametrize(
    ("reply", "sentences", "line"),
    [
        ("風が吹いた。トロルは屋根へ飛んだ。そして", 3, "風が吹いた。トロルは屋根へ飛んだ。"),
        ("風が吹いた。トロルは「やめて。おろし", 3, "風が吹いた。"),
        ("風が吹いた。トロルは飛んだ。", 1, "風が吹いた。"),
        ("हवा चली। ट्रोल उड़ गया।", 1, "हवा चली।"),
        ('"Stop!" cries the troll. It flies.', 1, '"Stop!" cries the troll.'),
        ('The troll roars:\n"Put me down!"', 2, 'The troll roars: "Put me down!"'),
        ('It flies.\nOtto says: "Oops."', 2, 'It flies. Otto says: "Oops."'),
        ('The troll shouts, "Put me down. I have a', 2, ""),
        ("**Otto waves**\nand it flies.\nMeanwhile: a goose.", 2, "Otto waves and it flies. Meanwhile: a goose."),
        ("風が吹いて" * 30, 2, ""),
        ("Sure! Here's the narration:", 2, ""),
    ],
)
def test_sentences_are_counted_in_any_script(reply, sentences, line):
    assert told(reply, sentences) == line


def test_tags_around_the_line_are_dropped():
    assert told(without_reasoning(f"<narration>{LINE}</narration>")) == LINE
