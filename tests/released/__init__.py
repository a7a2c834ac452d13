"""What the release stored and answered, and tests that today's server still honours it.

Never edit or renew the files in `kept/`: `record.py` made them with commit 8133461.
The tests use only HTTP and the command line, so no change of design needs to touch them.
"""
