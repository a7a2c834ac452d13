"""Asking for any rival: seeks are paired into invitations."""
