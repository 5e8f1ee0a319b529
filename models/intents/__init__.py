"""What a request in plain words is for, learned from examples.yaml."""
