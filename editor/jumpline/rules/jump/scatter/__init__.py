"""Drops that aim at a point and scatter from it, as a scenario's `drop_methods` describe them."""
