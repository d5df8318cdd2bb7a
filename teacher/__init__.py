"""A large network that learns freestyle by playing itself, and then teaches the engine's small one.

`docs/training.md` explains it. Nothing in the product uses it.
"""
