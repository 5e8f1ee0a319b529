"""The build: stages that name the tables they read and write, and the driver that orders them."""
