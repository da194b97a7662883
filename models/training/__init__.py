"""Trains the shipped models on what the simulator draws. No installed command imports this."""
