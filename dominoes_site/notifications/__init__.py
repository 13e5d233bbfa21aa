"""Telling people who are away: a browser's subscription, the switches, and the daily mail."""
