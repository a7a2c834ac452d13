"""What each release stored, and tests that today's server still opens it.

Never edit or renew the files in `kept/`. Commit 8133461 made those of format version 1, and
`record_2.py` made those of version 2 with commit 1970438.
The tests use only HTTP and the command line, so no change of design needs to touch them.
"""
