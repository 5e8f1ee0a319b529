"""Commands for the admins named in the config."""
