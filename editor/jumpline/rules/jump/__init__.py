"""Parachute jumps, after *Comandos en Masa*."""
