"""Reading what admins add: files in, plain records out."""
