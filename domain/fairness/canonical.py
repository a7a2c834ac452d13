"""RFC 8785 JSON, for what the log holds: whole numbers below 2**53, and ASCII keys.

Within those bounds msgspec's sorted output is the canonical form, and a property test holds it
equal to that of the `rfc8785` library.
"""

from collections.abc import Callable

import msgspec

canonical: Callable[[object], bytes] = msgspec.json.Encoder(order="sorted").encode
