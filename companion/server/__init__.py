"""Sockets, tokens and deadlines. A command travels: decode, authorise, decide, commit, view, send."""
