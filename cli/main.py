"""The `wizardkit` command: gathers the subcommands and turns a user's mistake into one line and exit code 2."""
