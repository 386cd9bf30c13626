"""What moves a score besides the algorithm: the sizes of the sets, class shares and costs.

Every experiment takes a simulated population (`ec.load("moons").population`), so that models can
be scored on fresh examples.
"""
