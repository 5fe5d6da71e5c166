"""The state machine and each seat's view of it. The time and the dice are handed in."""
