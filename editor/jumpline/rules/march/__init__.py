"""Marching on an objective, after *Battles of Napoleon*."""
