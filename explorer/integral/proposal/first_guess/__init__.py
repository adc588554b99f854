"""The mixture over the pivot's coordinates, before it has seen a draw.

It adapts from there, and its density is known exactly, so nothing here can bias the mean weight.
But mass near which no lump starts is drawn too rarely for the stated error to show it. The
constants were fitted on random truths of every kind, for speed and against such misses.
"""
