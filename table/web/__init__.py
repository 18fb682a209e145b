"""The games in a browser. Rules, seats and saves are the terminal's; a page is sent one seat's view and draws it."""
