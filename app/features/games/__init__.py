"""The games that this server plays, with their catalogues."""
