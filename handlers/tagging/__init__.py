"""Tagging the messages of watched channels."""
