"""Declaring attackers and blockers (CR 508, 509), and who is in combat."""
