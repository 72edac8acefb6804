"""Each question that can be put to a scenario, as one function that the command line and the Python API both call.

A question takes the view, an `Asker` and plain values. It looks up ids, refuses what cannot be answered, and warns of
any option that it did not use. Its result holds `data`, which is the JSON, beside whatever a table is printed from.
"""
