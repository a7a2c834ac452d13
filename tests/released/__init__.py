"""What each release stored and answered, and tests that today's server still honours it.

Never edit or renew the files in `kept/`: `record.py` made those of format version 1 with commit
8133461, and `record_2.py` those of version 2 with commit 1970438.
The tests use only HTTP and the command line, so no change of design needs to touch them.
"""
