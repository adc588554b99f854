"""A second proposal, for a table whose classes are too weak to show above its noise.

A small class of about √N cases can then fit that noise. With many features it can do so in many
ways, each a peak of its own, and the blow-up's Newton steps find only the nearest. They also
miss a true class so small that it shows only in moments of many features together.
"""
