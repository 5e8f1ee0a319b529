"""The answers to /ask: a function for each intent of models/intents/examples.yaml."""
