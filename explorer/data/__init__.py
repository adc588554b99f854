"""Tables of binary answers: reading, fitting, evidence, and the choice between link structures."""
