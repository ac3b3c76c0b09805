"""An adventure out to a TOML file, and in from one."""
