"""Runs student source statement by statement, so a broken one costs only its dependants."""
