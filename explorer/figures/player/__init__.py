"""Pages that work offline, in which sliders pick from frames that were computed beforehand."""
