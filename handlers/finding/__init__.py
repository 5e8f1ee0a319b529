"""From what someone typed to the course, department or person that they mean, or a choice."""
